"""What every experiment can do: say what it shows, in sentences."""

from abc import ABC, abstractmethod

from tablegames.simulation import results
from tablegames.simulation.shares import Share, interval, per_cent

Row = list[str | float]


class Result(results.Result, ABC):
    @abstractmethod
    def findings(self) -> list[str]:
        """What the runs show and no more, in sentences. The first is the headline."""

    @abstractmethod
    def rows(self) -> list[Row]:
        """A table, headings first."""

    def __repr__(self) -> str:
        return "\n".join(self.findings())


def how_often(share: Share) -> str:
    runs = "1 run" if share.runs == 1 else f"{share.runs:,} runs"
    return f"{per_cent(share.value)} of {runs} (true chance: probably {interval(share)})"


def from_and_to(before: Share, after: Share, differ: bool) -> tuple[str, str]:
    """Two shares that are said to differ never read alike."""
    was, now = per_cent(before.value), per_cent(after.value)
    return (f"{before.value:.2%}", f"{after.value:.2%}") if differ and was == now else (was, now)


def shortfall(short: int, runs: int) -> list[str]:
    """L6: say so when old orders could not be carried out in full."""
    if not short:
        return []
    return [
        f"In {per_cent(short / runs)} of the runs, an order to destroy cells found fewer than it "
        "named, so it destroyed what was there (L6)."
    ]
