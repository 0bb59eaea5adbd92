"""The experiments, for a notebook: once they are imported from here, results draw themselves."""

from tablegames.leader.experiments import Location, chaos, experiment, rerun

from .notebook import draw_results_in_notebooks, sweep

__all__ = ["Location", "chaos", "experiment", "rerun", "sweep"]

draw_results_in_notebooks()
