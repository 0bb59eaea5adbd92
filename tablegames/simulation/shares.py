"""How often something happened in a number of runs, and how sure that makes us."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from itertools import count
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from tablegames.engine import Value, require

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Z_95 = 1.959963984540054
MAX_RUNS = 10**12
"""In a share that is read from a file, whose numbers might otherwise overflow a float."""


class Share(Value):
    """How often something happened. `low` to `high` is Wilson's 95% interval for its chance."""

    hits: int
    runs: Annotated[int, Meta(le=MAX_RUNS)]

    def __post_init__(self) -> None:
        require(self.runs > 0, "A share needs at least one run.")
        require(0 <= self.hits <= self.runs, f"A share of {self.runs} runs is 0 to {self.runs}.")

    @classmethod
    def of(cls, happened: NDArray[np.bool_]) -> Share:
        """From a true or false for each run, such as `virus_majority(counts)`."""
        return cls(int(happened.sum()), happened.size)

    @property
    def value(self) -> float:
        return self.hits / self.runs

    @property
    def low(self) -> float:
        return self._bound(-1) if self.hits > 0 else 0.0

    @property
    def high(self) -> float:
        return self._bound(+1) if self.hits < self.runs else 1.0

    def _bound(self, side: int) -> float:
        spread = Z_95 * math.sqrt(self.hits * (1 - self.value) + Z_95**2 / 4)
        return (self.hits + Z_95**2 / 2 + side * spread) / (self.runs + Z_95**2)


def per_cent(share: float) -> str:
    """Rounded, but never to 0% or 100%, which would claim too much."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def interval(share: Share, beside: Share | float | None = None) -> str:
    """The 95% interval. Name any share that a verdict compares it with: see `outwards`."""
    if isinstance(beside, Share):  # The middle of the gap between the two, if there is one.
        beside = (max(share.low, beside.low) + min(share.high, beside.high)) / 2
    mark = None if beside is None else 100 * beside
    return "{:f}–{:f}%".format(*outwards(100 * share.low, 100 * share.high, mark))


def span(low: float, high: float, places: int = 0) -> str:
    """The interval of a change, in points. It reaches 0 only if the change could be luck."""
    ends = (f"{end:+f}".replace("-", "−") if end else "0" for end in outwards(low, high, 0, places))
    return " to ".join(ends)


def outwards(
    low: float, high: float, mark: float | None = None, places: int = 0
) -> tuple[Decimal, Decimal]:
    """An interval's ends, rounded outwards, but never onto or past a `mark` that it leaves out.

    An end takes more decimal places instead, so what is printed agrees with any verdict.
    """

    def end(exact: float, rounding: Callable[[Decimal], int]) -> Decimal:
        for shown in count(places):
            near = Decimal(rounding(Decimal(exact).scaleb(shown))).scaleb(-shown)
            if mark is None or low <= mark <= high or (float(near) - mark) * (exact - mark) > 0:
                break
        return near.normalize()

    return end(low, math.floor), end(high, math.ceil)
