"""What many runs add up to, and how sure that is."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from tablegames.engine import Value, require

from .cells import VIRUS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .kernel import Counts

Z_95 = 1.959963984540054


class Share(Value):
    """How often something happened. `low` to `high` is Wilson's 95% interval for its chance."""

    hits: int
    runs: int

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


class Summary(Value):
    """Final counts in the order of L2, and the share of runs that the virus won (95% interval)."""

    mean: tuple[float, ...]
    sd: tuple[float, ...]
    virus_majority: float
    virus_majority_interval: tuple[float, float]
    runs: int


def virus_majority(counts: Counts) -> NDArray[np.bool_]:
    """For each row of six counts, whether the virus has more cells. A level row is not (L17)."""
    virus, antibodies = counts[..., : len(VIRUS)], counts[..., len(VIRUS) :]
    ahead: NDArray[np.bool_] = virus.sum(axis=-1) > antibodies.sum(axis=-1)
    return ahead


def summarise(counts: Counts) -> Summary:
    """Sum up what `interact` returned."""
    require(counts.shape[1:] == (6,), "A summary needs one row of six counts for each run.")
    share = Share.of(virus_majority(counts))
    return Summary(
        mean=tuple(counts.mean(axis=0).tolist()),
        sd=tuple(counts.std(axis=0).tolist()),
        virus_majority=share.value,
        virus_majority_interval=(share.low, share.high),
        runs=share.runs,
    )
