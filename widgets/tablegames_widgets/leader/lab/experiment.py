"""The simulations behind the charts, done a batch at a time.

A seed and a run's number fix that run, so how the runs fall into batches never shows in the end.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from tablegames.leader import by_stimulation, interactions_for, trace, virus_majority
from tablegames.leader.simulator.interactions import MAX_STIMULATION
from tablegames.simulation.shares import Share

from ...web.jobs import batches
from .settings import Settings

POINTS = 50
STAGES = (3, 6, 9, MAX_STIMULATION)
"""The curve is worked out up to each of these in turn: the cheap end first, for 14% more work."""
FIRST_BATCH = 4_000_000  # Interactions: 1,000 runs at 3 cards.
FIRST_PICTURE_SECONDS = 0.04
PICTURE_SECONDS = 0.4
REST_SECONDS = 0.2


@dataclass(frozen=True, eq=False)
class Result:
    """The runs done so far. `progress` reaches 1 when they are all done."""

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


class Curve:
    """The chance of a virus majority at every level. The stimulation slider does not affect it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = replace(settings, stimulation=0)
        self.shares: dict[int, Share] = {}
        self.work_done = 0
        self.work = settings.runs * sum(map(interactions_for, STAGES))
        self.steps = self._steps()

    def _steps(self) -> Iterator[bool]:
        s = self.settings
        for top in STAGES:
            levels = range(len(self.shares), top + 1)
            hits = np.zeros(top + 1, np.int64)
            for batch in batches(0, s.runs, first=FIRST_BATCH // interactions_for(top)):
                ends = by_stimulation(
                    s.cells, s.rules, top, len(batch), s.seed, first_run=batch.start
                )
                hits += virus_majority(ends).sum(axis=0)
                self.shares |= {level: Share(int(hits[level]), batch.stop) for level in levels}
                self.work_done += len(batch) * interactions_for(top)
                yield True


class Experiment:
    """One set of settings, and the work done on it so far. Only one thread may step it."""

    def __init__(self, settings: Settings, earlier: Sequence["Experiment"] = ()) -> None:
        self.settings = settings
        shared = (e.curve for e in earlier if e.curve.settings == replace(settings, stimulation=0))
        self.curve: Curve = next(shared, None) or Curve(settings)
        self._paths = np.empty((settings.runs, POINTS + 1, 6), np.int64)
        self._done = 0
        first = FIRST_BATCH // interactions_for(settings.stimulation)
        self._batches = batches(0, settings.runs, first=first)

    @property
    def traced(self) -> bool:
        return self._done == self.settings.runs

    @property
    def finished(self) -> bool:
        return self.traced and self.curve.work_done == self.curve.work

    def begin(self) -> None:
        """Do enough for a first picture."""
        until = time.perf_counter() + FIRST_PICTURE_SECONDS
        if not self.curve.shares:
            next(self.curve.steps, False)
        while not self._done or (not self.traced and time.perf_counter() < until):
            self._trace()

    def step(self) -> None:
        self._trace()
        next(self.curve.steps, False)

    def result(self) -> Result:
        each = interactions_for(self.settings.stimulation)
        done = self._done * each + self.curve.work_done
        progress = done / (self.settings.runs * each + self.curve.work)
        return Result(self.settings, self._paths[: self._done], dict(self.curve.shares), progress)

    def _trace(self) -> None:
        s = self.settings
        if batch := next(self._batches, None):
            self._paths[batch.start : batch.stop] = trace(
                s.cells,
                s.rules,
                s.stimulation,
                len(batch),
                s.seed,
                points=POINTS,
                first_run=batch.start,
            )
            self._done = batch.stop


def pictures(experiments: Sequence[Experiment]) -> Iterator[list[Result] | None]:
    """A job for a `Runner`: the experiments' results, sharper each time."""
    for experiment in experiments:
        experiment.begin()
    yield [experiment.result() for experiment in experiments]

    # Heavy work waits a moment, to leave the cores to the page while it draws.
    due = time.perf_counter() + REST_SECONDS
    unfinished = [experiment for experiment in experiments if not experiment.finished]
    while unfinished and time.perf_counter() < due:
        time.sleep(0.005)
        yield None

    due += PICTURE_SECONDS / 2
    for experiment in unfinished:
        while not experiment.finished:
            experiment.step()
            if experiment.finished or time.perf_counter() >= due:
                yield [each.result() for each in experiments]
                due = time.perf_counter() + PICTURE_SECONDS
            else:
                yield None
