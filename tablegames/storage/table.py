"""A table: a match kept in the store, which any number of pages play and follow."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tablegames.engine import (
    FACILITATOR,
    Call,
    Move,
    Note,
    Refusal,
    SeatId,
    Waiting,
    require,
)
from tablegames.engine.bots import BotChoice
from tablegames.engine.match import Entry
from tablegames.mechanics.manual import Applied

from . import moderation
from .clock import after_move, after_rewind
from .conditions import Conditions
from .saves import Save
from .seats import Seat, Seating, bots_in, check_seats
from .staleness import STALE, check_late_move, point
from .stored_table import StoredTable

KEPT = "This game has made its lasting changes, so it can no longer be undone."
OVERRULED = "This phone can no longer pause this game. If something is wrong, tell your teacher."
PAUSES = "pauses"
"""The topic that changes when any table is paused or carries on."""
MAX_TIMER_MINUTES = 180
MAX_DRAFT_BYTES = 30_000


class Table(StoredTable):
    """What players and their facilitator can do. Each change is made within `_changing`."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.conditions.seats

    @property
    def bots(self) -> Mapping[SeatId, BotChoice]:
        return bots_in(self.seats)

    @property
    def seating(self) -> Seating:
        """Who makes the next move here, which is in the next game if this one is over."""
        return self.conditions.next_seating or Seating(self.seats, self.conditions.players)

    @property
    def waiting(self) -> Waiting:
        """Whom the table waits for. That is never a bot whose go people must finish."""
        waiting = self.match.waiting
        people = self.match.stand_ins(self.bots) if waiting.by_hand else ()
        return replace(waiting, seats=people, also=()) if people else waiting

    @property
    def at(self) -> str:
        """Names this point in the log. A page sends it back with each move."""
        return point(self.match, self._rewinds)

    def save(self) -> Save:
        return Save(self.match, self.seats, self.conditions.real_dice)

    def play(self, seat: SeatId, move: Move | Mapping[str, object], at: str) -> None:
        """Play a move, or the fields of one."""
        move = self.match.read(move)
        with self._changing():
            match, step = self.match, self.match.waiting.step
            require(not self.conditions.paused, "The table is paused.")
            if at != self.at and not isinstance(move, Note):
                check_late_move(match, self._rewinds, self.conditions, seat, at)
            lost = match.log[match.position :]
            match.enter(self._mover(seat, move), move, rationed=True)
            if all(isinstance(made, Note) for made in (move, *(entry.move for entry in lost))):
                self._noted(seat)
                return
            if not isinstance(move, Note):
                if self.conditions.next_seating:
                    self._take_seats(self.seating)  # An undo has reopened the game.
                self._drafts.drop(seat)
                # It stays until a later step, or whoever looked could clear it by moving.
                opened = self.conditions.opened.items()
                self._set(opened={who: when for who, when in opened if who != seat or when == step})
            self._moved()

    def follow_seating(self, call: Call) -> None:
        """A call that a change of seats needs. It waits for no pause, and clears no notice."""
        with self._changing():
            self.match.enter(FACILITATOR, call)

    def may_undo(self, seat: SeatId) -> bool:
        return self.conditions.lasting != "kept" and self.match.may_undo(seat, past_notes=True)

    def undo(self, at: str, seat: SeatId = FACILITATOR) -> None:
        """The move's fields become its seat's draft, with the step under `undone`."""
        with self._changing():
            require(at == self.at, STALE)
            require(self.conditions.lasting != "kept", KEPT)
            match, together = self.match, self.match.waiting.together
            revealed = match.undo(seat, past_notes=True) and not self.conditions.sample
            undone = match.log[match.position]
            if isinstance(undone.move, Note):
                self._noted(seat)
                return
            self._give_back(undone)
            unchanged = seat != FACILITATOR and together == match.waiting.together
            self._rewound(
                "The facilitator took back a roll or a reveal." if revealed else "",
                within=together if unchanged else "",
            )
            if following := self.conditions.next_table:
                self._set(next_table="", next_if_redone=following)

    def redo(self, at: str) -> None:
        with self._changing():
            require(at == self.at, STALE)
            match, position = self.match, self.match.position
            match.redo()
            if not isinstance(match.log[position].move, Note):
                self._drafts.drop(match.log[position].seat)
            self._rewound("")
            if match.over:
                self._set(next_table=self.conditions.next_if_redone, next_if_redone="")

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        """Rename seats, or hand them to bots and back: in a class's finished game, for its next."""
        with self._changing():
            check_seats(self.game, self.match.setup.seats, seats)
            on_record = self.match.over and self.conditions.classroom
            if on_record or self.conditions.next_seating:
                each = zip(self.seats, seats, self.seating.seats, strict=True)
                upcoming = tuple(
                    new if later.name == old.name else replace(later, bot=new.bot)
                    for old, new, later in each
                )
                self._set(next_seating=replace(self.seating, seats=upcoming))
            if on_record:
                pairs = zip(self.seats, seats, strict=True)
                seats = tuple(replace(old, name=new.name) for old, new in pairs)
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

    def pause(self, paused: bool, *, by: str = "") -> None:
        """The safety pause, perhaps `by` a phone's mark. The timer and the clock stop with it."""
        with self._changing():
            pauses, left, now = self.conditions.pauses, self.conditions.seconds_left, time.time()
            require(by not in pauses.overruled, OVERRULED)
            if paused != self.conditions.paused:
                clock, began = self.conditions.clock, self.conditions.paused_at
                self._set(
                    paused_at=now if paused else None,
                    timer_ends=None if left is None else now + left,
                    pauses=replace(pauses, by=by, count=pauses.count + bool(by)),
                    clock=clock.after_pause(began, now) if clock and began else clock,
                )
                self.store.touch(PAUSES)
            if not self.match.can_redo:
                self._settle()

    def overrule(self, phone: str) -> None:
        """Stop the phone with this mark from pausing this game, and end its pause."""
        with self.store.transaction():
            with self._changing():
                pauses = self.conditions.pauses
                require(phone, "That pause did not come from a phone.")
                if phone not in pauses.overruled:
                    self._set(pauses=replace(pauses, overruled=(*pauses.overruled, phone)))
            if pauses.by == phone:
                self.pause(False)

    def allow_pauses(self) -> None:
        with self._changing():
            self._set(pauses=replace(self.conditions.pauses, overruled=()))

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

    def tell_opened(self, seat: SeatId) -> None:
        """Show that a seat's secrets were looked at, until it moves at a later step."""
        with self._changing():
            self._set(opened=self.conditions.opened | {seat: self.match.waiting.step})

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

    def belong_to(self, class_id: str) -> None:
        with self._changing():
            self._set(classroom=class_id)

    def follow_on_from(self, earlier: Conditions) -> None:
        """Take over the class of the game before this one, and the class's timer."""
        with self._changing():
            timer_ends = earlier.timer_ends if earlier.classroom else None
            self._set(classroom=earlier.classroom, timer_ends=timer_ends)

    def lead_on_to(self, table_id: str) -> None:
        with self._changing():
            self._set(next_table=table_id)

    def draft(self, seat: SeatId) -> dict[str, Any]:
        """A seat's half-made move. It is private, and lasts until the seat next moves."""
        return self._drafts.get(seat)

    def keep_draft(self, seat: SeatId, draft: Mapping[str, Any]) -> None:
        fits = len(msgspec.json.encode(draft)) <= MAX_DRAFT_BYTES
        require(fits, f"A draft can hold at most {MAX_DRAFT_BYTES // 1000} kB.")
        self._drafts.put(seat, draft)

    def draft_topic(self, seat: SeatId) -> str:
        return self._drafts.topic(seat)

    def _give_back(self, undone: Entry) -> None:
        if self.conditions.paused and moderation.has_words(undone.move):
            return  # They may be why the table paused.
        fields = msgspec.to_builtins(undone.move) | {"undone": self.match.waiting.step}
        with suppress(Refusal):  # A move too big to be a draft can still be undone.
            self.keep_draft(undone.seat, fields)

    def _noted(self, seat: SeatId) -> None:
        """Only the pages that show this seat's draft are drawn again."""
        self._private = True
        self.store.touch(self.draft_topic(seat))

    def _mover(self, seat: SeatId, move: Move) -> SeatId:
        """A stand-in's move is logged as the bot's, unless the rules take it from anybody."""
        ruled = self.match.waiting
        stands_in = seat in self.waiting.seats and seat not in ruled.seats
        as_itself = seat in ruled.also and not isinstance(move, Applied)
        return ruled.seats[0] if stands_in and not as_itself else seat

    def _take_seats(self, seating: Seating) -> None:
        self._set(seats=seating.seats, players=seating.players, next_seating=None)

    def _settle(self) -> None:
        if self.conditions.paused:
            return
        self.match.settle(self.bots, real_dice=self.conditions.real_dice)

    def _moved(self) -> None:
        self._settle()
        self.moved_at, clock = time.time(), None
        if estimate := self.game.seconds_left:
            left, position = estimate(self.match.state), self.match.position
            clock = after_move(self.conditions.clock, self.moved_at, left, position)
        self._set(notice="", sample=False, next_if_redone="", clock=clock)

    def _rewound(self, notice: str, within: str = "") -> None:
        """Outdate every page, unless a seat only thought again `within` simultaneous play."""
        stretch, since = self.conditions.second_thoughts or ("", 0)
        since = since if stretch == within else self._rewinds
        clock = after_rewind(self.conditions.clock, self.match.position)
        self._set(notice=notice, second_thoughts=(within, since) if within else None, clock=clock)
        self._rewinds += 1
        self.moved_at = time.time()
