"""The experiments, for a notebook."""

from tablegames.leader.experiments import (
    Location,
    chaos,
    example_game,
    experiment,
    finished_game,
    rerun,
)

from ..rerun.page import rerun_page
from .notebook import sweep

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
