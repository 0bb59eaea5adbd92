"""The results of experiments, drawn."""
