"""What many runs add up to, and how sure that is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablegames.engine import Value, require
from tablegames.simulation.results import Result, Row
from tablegames.simulation.shares import Share

from ..cells import COLOURS, VIRUS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .kernel import Counts


class Summary(Result, Value):
    """Final counts in the order of L2, and the share of runs that the virus won (95% interval)."""

    mean: tuple[float, ...]
    sd: tuple[float, ...]
    virus_majority: float
    virus_majority_interval: tuple[float, float]
    runs: int

    def rows(self) -> list[Row]:
        return [("colour", "mean", "sd"), *zip(COLOURS, self.mean, self.sd, strict=True)]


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
