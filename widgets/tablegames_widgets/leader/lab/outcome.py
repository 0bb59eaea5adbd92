"""What a plan comes to: the dish at once, and then many runs, a short step at a time.

A seed and a run's number fix that run, so how the runs fall into steps never shows in the end.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from tablegames.leader import COLOURS, Colour, Rules, interact, trace, virus_majority
from tablegames.leader.experiments.twins import TwinOdds, twin_odds
from tablegames.leader.simulator.meetings import Film, film
from tablegames.simulation.shares import Share
from tablegames.simulation.steps import a_short_while

from .. import dish
from ..figures import Grouping, middle
from .curve import Curve, known_curve, runs_in_a_batch, sharper_curve
from .plan import Plan

POINTS = 50
MOST_PATHS = 1000
"""The runs that are followed over time. The rest are only counted at their ends."""
FIRST_RUNS = 100
"""At most so many make the first charts, which must follow a slider."""


@dataclass(frozen=True, eq=False)
class Outcome:
    film: Film
    ends: NDArray[np.int64]
    """Counts by run and colour."""
    paths: NDArray[np.int64]
    """Counts by run, moment and colour. There are none until the statistics are asked for."""
    curve: Curve
    odds: TwinOdds | None = None
    progress: float = 0
    bands: Mapping[Grouping, NDArray[np.int64]] = field(default_factory=dict)
    """The `middle` of the paths. Were it left to the page, every table would wait for it."""

    @property
    def majority(self) -> Share:
        return Share.of(virus_majority(self.ends))


def sharpen(plan: Plan, so_far: Outcome | None) -> Outcome:
    outcome = _further(plan, so_far) if so_far else _first(plan)
    if plan.counted and not (so_far and so_far.paths is outcome.paths):
        bands = {each: middle(outcome.paths, each) for each in get_args(Grouping)}
        outcome = replace(outcome, bands=bands)
    parts = [len(outcome.ends) / plan.runs]
    if plan.twin:
        parts.append(outcome.odds.progress if outcome.odds else 0)
    if plan.counted:
        parts.append(outcome.curve.progress)
    return replace(outcome, progress=sum(parts) / len(parts))


def _first(plan: Plan) -> Outcome:
    cells = tuple(plan.cells.items())
    nothing = Outcome(
        _film(cells, plan.rules, plan.stimulation, plan.seed, plan.twin),
        ends=np.empty((0, len(COLOURS)), np.int64),
        paths=np.empty((0, POINTS + 1, len(COLOURS)), np.int64),
        curve=known_curve(plan.settings) if plan.counted else Curve(),
    )
    # Until the statistics are on show, nobody should wait for them.
    runs = min(FIRST_RUNS, runs_in_a_batch(plan.stimulation)) if plan.counted else 1
    return _with_runs(plan, nothing, runs)


def _further(plan: Plan, so_far: Outcome) -> Outcome:
    if plan.twin and not (so_far.odds and so_far.odds.done):
        odds = twin_odds(
            plan.cells, plan.rules, plan.stimulation, plan.seed, plan.twin, so_far.odds
        )
        return replace(so_far, odds=odds)
    if len(so_far.ends) < plan.runs and (so_far.curve.shares or not plan.counted):
        return _more_runs(plan, so_far)
    return replace(so_far, curve=sharper_curve(plan.settings))


def _more_runs(plan: Plan, outcome: Outcome) -> Outcome:
    for _ in a_short_while(0, plan.runs):
        outcome = _with_runs(plan, outcome, runs_in_a_batch(plan.stimulation))
        if len(outcome.ends) == plan.runs:
            break
    return outcome


def _with_runs(plan: Plan, outcome: Outcome, most: int) -> Outcome:
    done, paths = len(outcome.ends), outcome.paths
    start, runs = (plan.cells, plan.rules, plan.stimulation), min(most, plan.runs - done)
    if plan.counted and done < MOST_PATHS:
        runs = min(runs, MOST_PATHS - done)
        new = trace(*start, runs, plan.seed, points=POINTS, first_run=done)
        paths, ends = np.concatenate([paths, new]), new[:, -1]
    else:
        ends = interact(*start, runs, plan.seed, first_run=done)
    return replace(outcome, ends=np.concatenate([outcome.ends, ends]), paths=paths)


@lru_cache(maxsize=64)
def _film(
    cells: tuple[tuple[Colour, int], ...], rules: Rules, cards: int, seed: int, twin: Colour | None
) -> Film:
    made = film(dict(cells), rules, cards, seed, twin)
    dish.player(made)  # It is remembered, so a redraw does not pack it under the store's lock.
    return made
