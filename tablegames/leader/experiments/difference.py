"""Whether a change moved a chance by more than luck would."""

import math

from tablegames.engine import Value
from tablegames.simulation.shares import Z_95, span

from .subject import Runs


class Difference(Value):
    """Run n before, beside run n after: how many gained the outcome, and how many lost it.

    `low` to `high` is Bonett and Price's 95% interval for the change in its chance. It holds
    whether or not the paired runs shared their luck.
    """

    gained: int
    lost: int
    runs: int

    @classmethod
    def between(cls, before: Runs, after: Runs) -> "Difference":
        was, now = before.happened, after.happened
        return cls(int((now & ~was).sum()), int((was & ~now).sum()), len(was))

    @property
    def value(self) -> float:
        return (self.gained - self.lost) / self.runs

    @property
    def flipped(self) -> float:
        """The share of runs that ended the other way."""
        return (self.gained + self.lost) / self.runs

    @property
    def low(self) -> float:
        return max(self._bound(-1), -1.0)

    @property
    def high(self) -> float:
        return min(self._bound(+1), 1.0)

    @property
    def more_than_luck(self) -> bool:
        return self.low > 0 or self.high < 0

    def in_words(self) -> str:
        if not self.gained and not self.lost:
            return "No run ended the other way."
        likely = f"the true change is probably {span(100 * self.low, 100 * self.high)} points"
        if not self.more_than_luck:
            return f"That difference could be luck: {likely}."
        return f"That {'rise' if self.value > 0 else 'fall'} is more than luck: {likely}."

    def _bound(self, side: int) -> float:
        runs = self.runs + 2
        up, down = (self.gained + 1) / runs, (self.lost + 1) / runs
        return up - down + side * Z_95 * math.sqrt((up + down - (up - down) ** 2) / runs)
