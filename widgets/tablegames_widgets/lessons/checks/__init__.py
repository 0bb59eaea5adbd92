"""One module for each lesson: its predictions and exercises, and any apparatus."""
