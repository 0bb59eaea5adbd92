"""Every run of some settings, for a notebook to compute with."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tablegames.leader import experiments, moments, trace, virus_majority
from tablegames.leader.experiments.results import Row
from tablegames.leader.experiments.subject import Runs
from tablegames.simulation.shares import Share

from .curve import known_curve, sharper_curve
from .outcome import POINTS
from .settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Result(experiments.Result):
    """The runs that are done. `progress` is 1 when that is all of them."""

    settings: Settings
    paths: NDArray[np.int64]
    """Counts by run, moment and colour."""
    curve: Mapping[int, Share]
    """The virus's majorities, by number of Stimulation cards."""
    progress: float

    @property
    def counts(self) -> NDArray[np.int64]:
        """The six counts at the end of each run, as `interact` gives them."""
        return self.paths[:, -1]

    @cached_property
    def majority(self) -> Share:
        return Share.of(virus_majority(self.counts))

    @cached_property
    def experiment(self) -> experiments.Experiment:
        s = self.settings
        runs = Runs(self.paths, moments(s.stimulation, POINTS), virus_majority(self.counts))
        location = experiments.Location(s.cells, s.rules, s.stimulation)
        return experiments.Experiment(location, s.seed, runs)

    def findings(self) -> list[str]:
        return self.experiment.findings()

    def rows(self) -> list[Row]:
        return self.experiment.rows()


def result_of(s: Settings) -> Result:
    curve = known_curve(s)
    while curve.progress < 1:
        curve = sharper_curve(s)
    paths = trace(s.cells, s.rules, s.stimulation, s.runs, s.seed, points=POINTS)
    return Result(s, paths, dict(curve.shares), 1.0)
