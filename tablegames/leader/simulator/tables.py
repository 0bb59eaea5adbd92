"""A rule set, turned into the look-up tables that the kernel reads.

A result is a small number: 0-5 destroys a cell of that colour, 6-11 creates one, 12 is nothing.
So is a pair: six times one colour plus the other, or 36 when there are not two cells to meet.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..cells import COLOURS
from ..rule_language import Rules

CREATE, NOTHING = 6, 12
NO_PAIR = 36

# A few random bits choose a slot in a table. Where a slot straddles two answers it holds UNSURE,
# and the kernel works that one out in full, so no chance is ever rounded to the size of a slot.
RESULT_SLOTS = 256
GAP_SLOTS = 4096
UNSURE = 255


class Tables(NamedTuple):
    ceiling: float
    """No pair's meeting has a greater chance of a result than this."""
    gaps: NDArray[np.uint8]
    """By slot: how many meetings on the next one comes that passes the ceiling's chance."""
    ladders: NDArray[np.float64]
    """By pair and result: the running total of chances, as a share of the ceiling."""
    results: NDArray[np.uint8]
    """By pair and slot: the result that the ladder gives."""
    lines: NDArray[np.uint8]
    """By rule: its two colours and its result."""
    weights: NDArray[np.float64]
    """By rule: its chance, doubled for two colours, since either cell may be picked first."""


@lru_cache(maxsize=32)
def tabulate(rules: Rules) -> Tables:
    chances = np.zeros((NO_PAIR + 1, NOTHING))
    lines, weights = [], []
    for rule in rules.lines:
        one, other = COLOURS.index(rule.first), COLOURS.index(rule.second)
        result = COLOURS.index(rule.colour) + (CREATE if rule.effect == "create" else 0)
        chances[6 * one + other, result] = chances[6 * other + one, result] = rule.chance
        lines.append((one, other, result))
        weights.append(rule.chance * (1 if one == other else 2))
    totals = chances.cumsum(axis=1)
    ceiling = float(totals.max()) or 1.0
    ladders = totals / ceiling
    ceiling = min(ceiling, 1.0)  # Chances that make 100% can add up to a hair more.
    return Tables(
        ceiling,
        _gaps(ceiling),
        ladders,
        _slots(ladders, RESULT_SLOTS),
        np.array(lines, np.uint8).reshape(-1, 3),
        np.array(weights, np.float64),
    )


@lru_cache(maxsize=32)
def _gaps(chance: float) -> NDArray[np.uint8]:
    # A gap is longer than g when the draw is at least 1 - (1 - chance)^g.
    steps = 1 - (1 - chance) ** np.arange(UNSURE)
    return _slots(steps[np.newaxis], GAP_SLOTS)


def _slots(ladders: NDArray[np.float64], count: int) -> NDArray[np.uint8]:
    """For each ladder and equal slot of [0, 1): how many steps a draw there has reached, if sure.

    `count` is a power of two, so that scaling by it rounds nothing.
    """
    rows, steps = ladders.shape
    heights = np.minimum(ladders, 1) * count
    reached = np.ceil(heights).astype(np.intp)  # The first slot that is wholly above each step.
    widths = np.full((rows, steps + 1), count)
    widths[:, :-1] = reached
    widths[:, 1:] -= reached
    slots = np.repeat(np.arange(widths.size) % (steps + 1), widths.ravel()).astype(np.uint8)
    row, step = np.nonzero(heights != reached)
    slots[row * count + reached[row, step] - 1] = UNSURE
    return slots
