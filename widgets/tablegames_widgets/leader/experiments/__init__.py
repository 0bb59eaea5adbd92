"""The experiments, for a notebook: once they are imported from here, results draw themselves."""

from tablegames.leader.experiments import (
    Location,
    chaos,
    example_game,
    experiment,
    finished_game,
    rerun,
)

from ..rerun.page import rerun_page
from .notebook import draw_results_in_notebooks, sweep

__all__ = [
    "Location",
    "chaos",
    "example_game",
    "experiment",
    "finished_game",
    "rerun",
    "rerun_page",
    "sweep",
]

draw_results_in_notebooks()
