"""A table: a match kept in the store, which any number of pages play and follow."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tablegames.engine import (
    FACILITATOR,
    AnyGame,
    Match,
    Move,
    Note,
    Refusal,
    SeatId,
    Setup,
    require,
)
from tablegames.engine.match import AnyMatch

from . import keeping, moderation
from .conditions import Conditions
from .saves import Save
from .seats import Seat, Seating, bots_in, check_seats
from .store import Store
from .stored_log import replay_log, stored_revision, write_log

STALE = "The table has moved on since this page was drawn. Look again, then make your move."
KEPT = "This game has made its lasting changes, so it can no longer be undone."
MAX_TIMER_MINUTES = 180
MAX_DRAFT_BYTES = 30_000


class Table:
    """Every change is in the store before it returns. `refresh` brings in other pages' changes."""

    match: AnyMatch
    conditions: Conditions
    moved_at: float
    revision: int
    """The store's, when this table last changed."""

    def __init__(self, store: Store, table_id: str, games: Mapping[str, AnyGame]) -> None:
        self.store = store
        self.id = table_id
        self.topic = f"table/{table_id}"
        (name,) = self._row("game")
        require(name in games, f"This table plays “{name}”, a game that is not here.")
        self.game = games[name]
        self._setup = b""
        self.revision = self._rewinds = -1
        self.refresh()

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.conditions.seats

    @property
    def seating(self) -> Seating:
        """Who makes the next move here, which is in the next game if this one is over."""
        return self.conditions.next_seating or Seating(self.seats, self.conditions.players)

    @property
    def at(self) -> str:
        """Names this point in the log. A page sends it back with each move."""
        return f"{self._rewinds}.{self.match.position}"

    def save(self) -> Save:
        return Save(self.match, self.seats, self.conditions.real_dice)

    def play(self, seat: SeatId, move: Move | Mapping[str, object], at: str) -> None:
        """Play a move, or the fields of one."""
        move = self.match.read(move)
        with self._changing():
            self._check_playable(seat, move, at)
            self.match.enter(seat, move)
            if self.conditions.next_seating and not isinstance(move, Note):
                self._take_seats(self.seating)  # An undo has reopened the game.
            self._moved()
            if not isinstance(move, Note):
                self.store.delete("draft", f"{self.id}/{seat}")

    def may_undo(self, seat: SeatId) -> bool:
        return self.conditions.lasting != "kept" and self.match.may_undo(seat)

    def undo(self, at: str, seat: SeatId = FACILITATOR) -> None:
        with self._changing():
            require(at == self.at, STALE)
            require(self.conditions.lasting != "kept", KEPT)
            revealed = self.match.undo(seat) and not self.conditions.sample
            self._rewound("The facilitator took back a roll or a reveal." if revealed else "")

    def redo(self, at: str) -> None:
        with self._changing():
            require(at == self.at, STALE)
            self.match.redo()
            self._rewound("")

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        """Rename seats, or hand them to bots and back."""
        with self._changing():
            check_seats(self.game, self.match.setup.seats, seats)
            if upcoming := self.conditions.next_seating:
                each = zip(self.seats, seats, upcoming.seats, strict=True)
                merged = tuple(later if new == old else new for old, new, later in each)
                self._set(next_seating=replace(upcoming, seats=merged))
            bots_changed = bots_in(seats) != bots_in(self.seats)
            self._set(seats=seats)
            if bots_changed:
                self._settle()

    def seat(self, seating: Seating) -> None:
        """Change who sits here. A finished game keeps those who played it."""
        with self._changing():
            check_seats(self.game, self.match.setup.seats, seating.seats)
            bots_changed = bots_in(seating.seats) != bots_in(self.seats)
            if self.match.over:
                self._set(next_seating=seating)
            else:
                self._take_seats(seating)
            if bots_changed:
                self._settle()

    def credit(self, seating: Seating) -> None:
        """Put right the record of who plays or played this game. Nobody changes seats."""
        with self._changing():
            self._set(seats=seating.seats, players=seating.players)

    def use_real_dice(self, real_dice: bool) -> None:
        with self._changing():
            self._set(real_dice=real_dice)
            if self.match.waiting.chance:
                self._settle()

    def pause(self, paused: bool) -> None:
        """The safety pause. The timer stops with it."""
        with self._changing():
            left, now = self.conditions.seconds_left, time.time()
            self._set(
                paused_at=now if paused else None, timer_ends=None if left is None else now + left
            )
            if not self.match.can_redo:
                self._settle()

    def set_timer(self, minutes: float) -> None:
        """Start the scene timer, or clear it with 0."""
        require(
            0 <= minutes <= MAX_TIMER_MINUTES, f"A timer can run for {MAX_TIMER_MINUTES} minutes."
        )
        with self._changing():
            start = self.conditions.paused_at or time.time()
            self._set(timer_ends=start + 60 * minutes if minutes else None)

    def tell(self, notice: str) -> None:
        """Show the whole table a line, until the next move."""
        with self._changing():
            self._set(notice=notice)

    @property
    def showing(self) -> dict[str, int | str]:
        step, choice = self.conditions.showing or ("", {})
        return choice if step == self.match.waiting.step else {}

    def show(self, choice: Mapping[str, int | str]) -> None:
        """Pick what the projector shows, such as an earlier report, until the step changes."""
        with self._changing():
            self._set(showing=(self.match.waiting.step, dict(choice)))

    def reword(self, writing: moderation.Writing, text: str) -> None:
        with self._changing():
            moderation.reword(self.match, writing, text)

    def reword_setup(self, setup: Setup) -> None:
        """Replay the log from a set-up that differs in its words alone."""
        if setup == self.match.setup:
            return
        with self._changing():
            self.store.sql(
                "UPDATE tables SET setup = ? WHERE id = ?", msgspec.json.encode(setup), self.id
            )
        self.revision = -1
        self.refresh()

    def belong_to(self, class_id: str) -> None:
        with self._changing():
            self._set(classroom=class_id)

    def lead_on_to(self, table_id: str) -> None:
        with self._changing():
            self._set(next_table=table_id)

    def draft(self, seat: SeatId) -> dict[str, Any]:
        """A seat's half-made move. It is private, and lasts until the seat next moves."""
        return self.store.get("draft", f"{self.id}/{seat}", dict) or {}

    def keep_draft(self, seat: SeatId, draft: Mapping[str, Any]) -> None:
        fits = len(msgspec.json.encode(draft)) <= MAX_DRAFT_BYTES
        require(fits, f"A draft can hold at most {MAX_DRAFT_BYTES // 1000} kB.")
        self.store.put("draft", f"{self.id}/{seat}", draft)

    def refresh(self) -> None:
        """Catch up with the store, replaying only the moves that are new."""
        if stored_revision(self.store, self.id) == self.revision:
            return
        with self.store.transaction(write=False):
            revision, conditions, position, self._rewinds, self.moved_at = self._row(
                "revision, conditions, position, rewinds, moved_at"
            )
            setup, seed = self._row("setup, seed")
            if setup != self._setup:
                read = self.game.read_setup(msgspec.json.decode(setup))
                self.match = Match(self.game, read, int(seed))
                self._setup, self.revision = setup, -1
            replay_log(self.store, self.id, self.match, self.revision)
        self.match.position = position
        self.conditions = msgspec.json.decode(conditions, type=Conditions)
        self.revision = revision

    def _row(self, columns: str) -> Any:
        rows = self.store.sql(f"SELECT {columns} FROM tables WHERE id = ?", self.id)
        if not rows:
            raise Refusal("That table is not on this server. Open its save to carry on.")
        return rows[0]

    def _check_playable(self, seat: SeatId, move: Move, at: str) -> None:
        require(not self.conditions.paused, "The table is paused.")
        if at == self.at or isinstance(move, Note):
            return
        rewinds, _, position = at.partition(".")
        require(rewinds == str(self._rewinds) and position.isdecimal() and len(at) < 20, STALE)
        seen, match = int(position), self.match
        require(seen <= match.position, STALE)
        missed = [e for e in match.log[seen : match.position] if not isinstance(e.move, Note)]
        require(all(entry.seat != seat for entry in missed), "That move has been made already.")
        together = match.waiting.together
        require(together and together == match.waiting_at(seen).together, STALE)

    def _set(self, **changes: object) -> None:
        self.conditions = replace(self.conditions, **changes)

    def _take_seats(self, seating: Seating) -> None:
        self._set(seats=seating.seats, players=seating.players, next_seating=None)

    def _settle(self) -> None:
        if self.conditions.paused:
            return
        self.match.settle(bots_in(self.seats), real_dice=self.conditions.real_dice)

    def _moved(self) -> None:
        self._settle()
        self._set(notice="", sample=False)
        self.moved_at = time.time()

    def _keep(self) -> None:
        if self.game.keep and self.conditions.lasting == "to come" and self.match.over:
            changed, notice = keeping.keep(self.store, self.match)
            self._set(lasting="kept" if changed else "to come", notice=notice)

    def _rewound(self, notice: str) -> None:
        self._rewinds += 1
        self._set(notice=notice, next_table="")
        self.moved_at = time.time()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Change the match and conditions in memory, then write what changed, all or nothing."""
        with self.store.transaction():
            self.refresh()
            match = self.match
            match.first_new = len(match.log)
            before = (match.position, match.first_new, self.conditions)
            try:
                yield
                self._keep()
            except BaseException:
                if (match.position, match.first_new, self.conditions) != before:
                    self.store.on_rollback(self._forget)
                raise
            self.store.on_rollback(self._forget)
            self.revision = self.store.touch(self.topic)
            write_log(self.store, self.id, match, self.revision)
            self.store.sql(
                "UPDATE tables SET conditions = ?, position = ?, rewinds = ?, revision = ?,"
                " moved_at = ? WHERE id = ?",
                *(msgspec.json.encode(self.conditions), match.position, self._rewinds),
                *(self.revision, self.moved_at, self.id),
            )

    def _forget(self) -> None:
        """Go back to what the store holds, after a change that it did not take."""
        self.match.cut(0)
        self.revision = -1
        with suppress(Refusal):  # The table itself may have been part of that change.
            self.refresh()
