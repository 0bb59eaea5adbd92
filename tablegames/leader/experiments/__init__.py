"""Experiments on one location or on a finished game: tweak something, and run it many times."""

from .chaos_and_noise import Chaos, chaos
from .difference import Difference
from .location import Experiment, Location, experiment
from .reruns import Rerun, rerun
from .results import Result
from .sweeps import Sweep, sweep, sweeping

__all__ = [
    "Chaos",
    "Difference",
    "Experiment",
    "Location",
    "Rerun",
    "Result",
    "Sweep",
    "chaos",
    "experiment",
    "rerun",
    "sweep",
    "sweeping",
]
