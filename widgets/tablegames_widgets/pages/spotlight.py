"""Whose controls the panel shows, when one screen serves every seat."""

from tablegames.engine import FACILITATOR, SeatId, require
from tablegames.storage.table import Table


class Spotlight:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._seat: SeatId | None = None
        self._at = self._together = ""

    @property
    def passed_round(self) -> bool:
        """Whether people who have secrets from each other share this screen."""
        return self._table.game.has_secrets and len(self._people) > 1

    @property
    def seat(self) -> SeatId | None:
        """The one asked for. Failing that the first in line, unless that would show a secret."""
        table = self._table
        waiting = table.waiting
        if table.conditions.paused and self.passed_round:
            self.turn_to(None)  # The facilitator takes over, and others may gather round.
        elif self._at != table.at:
            same_go = self._seat in waiting.seats and waiting.together == self._together
            self.turn_to(self._seat if same_go and self.passed_round else None)
        if self._seat or self.passed_round:
            return self._seat
        return next(iter(waiting.seats), None)

    @property
    def asked_for(self) -> SeatId | None:
        return self._seat

    @property
    def holder(self) -> SeatId:
        """Who has the screen: a player who was handed it, or else the facilitator."""
        return (self.passed_round and self.seat) or FACILITATOR

    def hand_to(self, seat: SeatId | None) -> None:
        """The table is told if that shows what a seat has played, or shows it out of turn."""
        table = self._table
        table.refresh()
        self.turn_to(seat)
        awaited = seat in table.waiting.seats
        if seat and self.passed_round and (not awaited or "undone" in table.draft(seat)):
            table.tell_opened(seat)

    def turn_to(self, seat: SeatId | None) -> None:
        require(seat is None or seat in self._people, "Nobody is in that seat.")
        self._seat = seat
        self._at, self._together = self._table.at, self._table.match.waiting.together

    @property
    def _people(self) -> list[SeatId]:
        bots = self._table.bots
        return [seat.id for seat in self._table.seats if seat.id not in bots]
