"""Experiments on one location or on a finished game: tweak something, and run it many times."""

from .chaos_and_noise import Chaos, chaos
from .difference import Difference
from .game import Card, FinishedGame
from .location import Experiment, Location, experiment
from .reruns import GameRerun, Rerun, rerun
from .results import Result
from .sources import example_game, finished_game
from .sweeps import Sweep, sweep, sweeping

__all__ = [
    "Card",
    "Chaos",
    "Difference",
    "Experiment",
    "FinishedGame",
    "GameRerun",
    "Location",
    "Rerun",
    "Result",
    "Sweep",
    "chaos",
    "example_game",
    "experiment",
    "finished_game",
    "rerun",
    "sweep",
    "sweeping",
]
