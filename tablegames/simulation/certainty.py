"""How sure a run of games makes us, and when a difference is more than luck.

A verdict's `RISK` is shared among all the figures that are asked about together (Bonferroni).
Most of it is kept for the finished result. The rest covers every earlier look at once, through
Robbins's normal-mixture boundary, so it is safe to watch a result and stop when it says something.
"""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import TYPE_CHECKING, Literal

from tablegames.engine import Value

from .shares import Z_95, Share

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RISK = 0.05
EARLY_PART = 0.2
"""Of the risk."""
MIXTURE_GAMES = 10
"""The early boundary is tightest at about twenty times as many games."""

Verdict = Literal["up", "down", "luck", "same"]
"""With "luck" there may be a difference too small to see. "same" is the same in every game."""


class Change(Value):
    """After less before. `low` to `high` reaches 0 only if the change could be luck."""

    value: float
    low: float
    high: float
    verdict: Verdict


def bar(games: int, questions: int, *, finished: bool) -> float:
    """How many standard errors from nothing it takes to be a finding."""
    risk = RISK / questions
    if finished:
        return NormalDist().inv_cdf(1 - risk * (1 - EARLY_PART) / 2)
    growth = 1 + games / MIXTURE_GAMES
    return math.sqrt(growth / (growth - 1) * math.log(growth / (risk * EARLY_PART) ** 2))


def average(figures: NDArray[np.float64], *, share: bool) -> tuple[float, float, float]:
    """With its 95% interval, which is Wilson's for what either happens or does not."""
    if share and ((figures == 0) | (figures == 1)).all():
        happened = Share.of(figures == 1)
        return happened.value, happened.low, happened.high
    mean, margin = float(figures.mean()), _margin(len(figures), float(figures.var()), Z_95)
    least = 0.0 if figures.min() >= 0 else -math.inf
    return mean, max(least, mean - margin), min(1.0 if share else math.inf, mean + margin)


def change(games: int, mean: float, variance: float, bar: float, *, share: bool) -> Change:
    """From the differences within pairs of games on the same luck."""
    margin, most = _margin(games, variance, bar), 1.0 if share else math.inf
    low, high = max(-most, mean - margin), min(most, mean + margin)
    unsure: Verdict = "luck" if mean or variance else "same"
    return Change(mean, low, high, "up" if low > 0 else "down" if high < 0 else unsure)


def change_in_wins(gained: int, lost: int, games: int) -> tuple[float, float]:
    """Agresti and Min's 95% interval, for an experiment that asks this one question."""
    pairs = games + 2
    centre = (gained - lost) / pairs
    margin = Z_95 * math.sqrt(gained + lost + 1 - (gained - lost) ** 2 / pairs) / pairs
    return max(centre - margin, -1), min(centre + margin, 1)


def against_luck(won: NDArray[np.float64], by_luck: NDArray[np.float64], bar: float) -> Verdict:
    """`by_luck` is each game's share of winners: anyone's chance, if they are all alike."""
    excess = float((won - by_luck).sum())
    spread = math.sqrt((by_luck * (1 - by_luck)).sum())
    if abs(excess) - 0.5 <= bar * spread:  # Wins are whole numbers: Yates's correction.
        return "luck"
    return "up" if excess > 0 else "down"


def _margin(games: int, variance: float, bar: float) -> float:
    """It holds each m for which |Σ(x − m)| ≤ bar × √Σ(x − m)².

    That test is McNemar's for wins and losses, and a few lopsided games cannot fool it.
    """
    return bar * math.sqrt(variance / (games - bar**2)) if games > bar**2 else math.inf
