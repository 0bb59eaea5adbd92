"""A pupil's seat, within the step. Which seat it is never comes from the page."""

import hashlib
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING

from markupsafe import Markup

from tablegames.classroom.players import holds_secrets
from tablegames.engine import Refusal, require

from ....pages.seat_screen import SeatScreen
from ....web import Screen, render
from ....web.screen import Reply
from ....web.templates import steady
from .tables import Place, Tables

if TYPE_CHECKING:
    from ...taught import Slot


class LessonSeat(SeatScreen):
    in_lesson = True

    def __init__(self, place: Place, slot: "Slot") -> None:
        super().__init__(place.table, place.seat)
        self._slot = slot
        self._number = place.number if slot.taught.classroom else 0

    def head(self) -> Markup:
        others = tuple(seat.name for seat in self.table.seats if seat.id != self.seat)
        template = "lessons/steps/game/head.html"
        return steady(template, number=self._number, others=others, rules=self.rules_url)

    @property
    def device(self) -> str:
        classroom = self._slot.taught.classroom
        return classroom.pupil(self._slot.pupils[0]).device if classroom else ""


class GameScreen(Screen):
    def __init__(self, tables: Tables, slot: "Slot") -> None:
        self.tables = tables
        self.slot = slot
        self._seat: LessonSeat | None = None

    @property
    def topics(self) -> Set[str]:
        classroom = self.slot.taught.classroom
        if self._seat:
            return {self.tables.topic, *self._seat.topics}
        return {self.tables.topic, *([classroom.topic] if classroom else [])}

    def render(self) -> str:
        slot, board, place = self.slot, self.tables.step.board, self._sit()
        result = place.result if place and place.table.match.over else ""
        if place and result and result != slot.words and not slot.watching:
            self.tables.record_for(slot.pupils, place)
        # A teacher may be projecting her screen, and its panel tells a seat that it was opened.
        hidden = place and slot.watching and place.table.game.has_secrets and not result
        return render(
            "lessons/steps/game/screen.html",
            slot=slot,
            tables=self.tables,
            board=board,
            place=place,
            result=result,
            seat=Markup(self._seat.render()) if self._seat and not hidden else "",
            roles=self._roles(),
            edition=self._edition,
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        self.slot.stir()
        if self.can_do(action):
            return super().act(action, fields)
        self._sit()
        if self._seat is None:
            raise Refusal("You have no seat at this game.")
        return self._seat.act(action, fields)

    def do_take_a_seat(self) -> None:
        classroom = self.slot.taught.classroom
        if classroom is None:
            raise Refusal("That cannot be done from this page.")
        self.tables.seat_late([classroom.pupil(self.slot.pupils[0])])

    def do_take_over(self) -> None:
        """From the bot that kept their seat going."""
        if place := self._sit():
            self.tables.use_bots(place.table, [place.seat], playing=False)

    def do_start_alone(self, index: int, edition: str) -> None:
        require(not self.slot.taught.classroom, "Your teacher lays the tables.")
        if edition == self._edition:
            self.tables.lay_alone(self.slot.pupils, index)

    def do_finish_alone(self) -> None:
        require(not self.slot.taught.classroom, "That cannot be done from this page.")
        self.tables.finish()

    @property
    def _edition(self) -> str:
        """So that two presses start one game. A table's own id is its watch link."""
        return hashlib.sha256("".join(self.tables.laid.tables).encode()).hexdigest()[:12]

    def _roles(self) -> dict[int, str]:
        """The seats on offer to a student alone: one, unless the game's seats differ."""
        step = self.tables.step
        roles = {index: step.board.role(index).rpartition(": ")[2] for index in range(2)}
        return roles if all(roles.values()) else {step.size - 1: ""}

    def _sit(self) -> Place | None:
        place, seat = self.tables.place_of(self.slot.pupils), self._seat
        left = place and self.slot.taught.classroom and not self.tables.in_use
        if place and left and holds_secrets(place.table):
            place = None  # The class's door guards only the secrets of the tables that it sits at.
        if place is None:
            self._seat = None
        elif seat is None or (seat.table.id, seat.seat) != (place.table.id, place.seat):
            self._seat = LessonSeat(place, self.slot)
            self._seat.board.get_ready()
        return place
