"""A sweep that draws itself in a notebook while it is worked out."""

from tablegames.leader.experiments import Sweep, sweeping
from tablegames.leader.experiments.subject import Subject
from tablegames.leader.experiments.sweeps import Varied

from ...charts.live import watched


def sweep(subject: Subject, varied: Varied, *, runs: int = 1000, seed: int = 1) -> Sweep:
    """`sweep(duel, {"black": range(0, 101, 10)})`. Name two things for a heat map.

    Stop the kernel's work (■) to keep the points so far.
    """
    return watched(sweeping(subject, varied, runs=runs, seed=seed))
