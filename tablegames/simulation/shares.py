"""How often something happened in a number of runs, and how sure that makes us."""

from __future__ import annotations

import math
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


def interval(share: Share) -> str:
    """The 95% interval, rounded outwards."""
    return f"{math.floor(100 * share.low)}–{math.ceil(100 * share.high)}%"
