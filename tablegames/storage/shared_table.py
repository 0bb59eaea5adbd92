"""A table whose match is also played from Python. The two hold one and the same `Match`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from tablegames.engine import AnyGame, SeatId, require
from tablegames.engine.bots import BotChoice, bot_of, name_of
from tablegames.engine.match import AnyMatch

from .store import Store
from .stored_log import stored_revision
from .table import Table


class SharedTable(Table):
    """A move in Python is kept and followed up like one on a page: chance and the bots go next."""

    def __init__(
        self, store: Store, table_id: str, games: Mapping[str, AnyGame], match: AnyMatch
    ) -> None:
        """The store must hold this match as it stands."""
        self._functions: dict[SeatId, BotChoice] = {}
        self._at_work = False
        super().__init__(store, table_id, games)
        self.match, match.keeper = match, self
        with self._changing():
            self._set(lasting="never")  # An experiment must not sign or rip anybody's cards.

    @property
    def bots(self) -> Mapping[SeatId, BotChoice]:
        """A function cannot be stored, so to other processes its seat is a person's."""
        return {**self._functions, **super().bots}

    def seat_bots(self, bots: Mapping[SeatId, BotChoice]) -> None:
        """These bots, and people in the other seats."""
        self.match.check_seats(bots)
        checked = {seat: bot_of(self.game, bot) for seat, bot in bots.items()}
        levels = {seat: bot for seat, bot in bots.items() if isinstance(bot, str)}
        with self._changing():
            seats = []
            for number, seat in enumerate(self.seats, 1):
                name = f"Player {number}" if seat.id in self._functions else seat.name
                if callable(bot := bots.get(seat.id)):
                    name = name_of(bot)
                seats.append(replace(seat, name=name, bot=levels.get(seat.id, "")))
            before = self._functions
            self.store.on_rollback(lambda: setattr(self, "_functions", before))
            self._functions = {seat: bot for seat, bot in checked.items() if seat not in levels}
            self._set(seats=tuple(seats))
            self._settle()

    @contextmanager
    def seeing(self, *, rewinds: bool) -> Iterator[None]:
        with self.store.lock:
            if self._at_work:
                yield
            elif stored_revision(self.store, self.id) is None:  # Deleted on the home page.
                self.match.keeper = None
                yield
            else:
                with self._changing():
                    require(rewinds or not self.conditions.paused, "The table is paused.")
                    yield
                    if rewinds:
                        self._rewound("")
                    else:
                        self._drafts.drop(self.match.log[-1].seat)
                        self._moved()

    def refresh(self) -> None:
        with self.store.lock:
            revision = self.revision
            with self._working():
                super().refresh()
            if self.revision == revision or self._at_work or self.match.can_redo:
                return
            # A phone's move was made by the server, which has no function to answer it with.
            if self._functions.keys() & self.waiting.seats:
                with self._changing():
                    self._settle()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.store.lock, self._working(), super()._changing():
            yield

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Meanwhile, each change to the match is the table's own."""
        was, self._at_work = self._at_work, True
        try:
            yield
        finally:
            self._at_work = was
