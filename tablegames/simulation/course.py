"""How a game went on its way to the end: how long it took, and who was ahead."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Generic

from tablegames.engine import Move, SeatId
from tablegames.engine.game import StateT

Scores = Mapping[SeatId, float]


class Course(Generic[StateT]):
    """It keeps the scores of `rivals` each time that they change."""

    def __init__(
        self, rivals: tuple[SeatId, ...], scores: Callable[[StateT], Scores] | None
    ) -> None:
        self.moves = 0
        self._rivals = rivals
        self._scores = scores
        self._latest: Scores = {}
        self._tables: list[Scores] = []
        self._since: list[int] = []

    def watch(self, seat: SeatId, move: Move, state: StateT) -> None:
        self.moves += 1
        if self._scores and (scores := self._scores(state)) != self._latest:
            self._latest = scores
            self._tables.append({seat: scores[seat] for seat in self._rivals if seat in scores})
            self._since.append(self.moves)

    @property
    def lead_changes(self) -> int:
        """A leader who is caught keeps the lead until somebody else is ahead alone."""
        tops = (_level_with(max, table) for table in self._tables if table)
        leaders = [top[0] for top in tops if len(top) == 1]
        return sum(old != new for old, new in pairwise(leaders))

    @property
    def last_at_half_time(self) -> list[SeatId]:
        """The clock starts when the scores first differ, since an opening auction can be long."""
        uneven = (at for at, table in zip(self._since, self._tables, strict=True) if _uneven(table))
        if (start := next(uneven, None)) is None:
            return []
        table = self._tables[bisect_right(self._since, (start + self.moves) // 2) - 1]
        return _level_with(min, table) if _uneven(table) else []


def _uneven(table: Scores) -> bool:
    return len(set(table.values())) > 1


def _level_with(pick: Callable[..., float], table: Scores) -> list[SeatId]:
    score = pick(table.values())
    return [seat for seat in table if table[seat] == score]
