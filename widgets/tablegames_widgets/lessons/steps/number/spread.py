"""A class's numbers in a few columns. One wild guess does not squash the rest."""

import math
import statistics
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...typed_numbers import in_digits

MOST_COLUMNS = 8


@dataclass(frozen=True)
class Column:
    label: str
    count: int
    holds_truth: bool


def columns(numbers: Sequence[float], truth: float | None = None) -> list[Column]:
    """Of numbers in order. Each has its own column if they are few."""
    counts = Counter(numbers)
    if len(counts) < MOST_COLUMNS:
        values = sorted({*counts, truth} if truth is not None else counts)
        return [Column(_short(value), counts[value], value == truth) for value in values]
    edges = _edges(numbers)
    labels = [
        f"under {_short(edges[0])}",
        *(f"{_short(low)} to {_short(high)}" for low, high in pairwise(edges)),
        f"{_short(edges[-1])} or more",
    ]
    binned = Counter(bisect_right(edges, number) for number in numbers)
    true = None if truth is None else bisect_right(edges, truth)
    every = [Column(label, binned[index], index == true) for index, label in enumerate(labels)]
    used = [index for index, column in enumerate(every) if column.count or column.holds_truth]
    return every[used[0] : used[-1] + 1]


def middle(numbers: Sequence[float]) -> float | None:
    return statistics.median_low(numbers) if numbers else None


def _edges(numbers: Sequence[float]) -> list[float]:
    """Round numbers across all but the outermost answers."""
    distinct = sorted(set(numbers))
    outermost = max(1, len(distinct) // 10)
    low, high = distinct[outermost], distinct[-1 - outermost]
    if low > 0 and high / low > 100:
        first, last = math.floor(math.log10(low)), math.floor(math.log10(high)) + 1
        return [10.0**power for power in range(first, last + 1)][-(MOST_COLUMNS - 1) :]
    least = max((high - low) / (MOST_COLUMNS - 3), 1e-9)
    power = 10.0 ** math.floor(math.log10(least))
    width = next(times * power for times in (1, 2, 5, 10) if times * power >= least)
    steps = range(math.floor(low / width), math.floor(high / width) + 2)
    return [round(step * width, 12) for step in steps]


def _short(number: float) -> str:
    for size, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if abs(number) >= size:
            return f"{number / size:.4g} {name}"
    return in_digits(number)
