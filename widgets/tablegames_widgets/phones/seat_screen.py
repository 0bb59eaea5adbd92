"""A pupil's seat at one of the class's tables, as a page of its own."""

from contextlib import suppress

from markupsafe import Markup

from tablegames.classroom import Classroom
from tablegames.classroom.register import Register
from tablegames.engine import Refusal
from tablegames.storage.table import Table

from ..cards.workshop import Workshop
from ..pages.seat_screen import SeatScreen
from ..web.templates import steady


class PhoneSeat(SeatScreen):
    def __init__(self, classroom: Classroom, pupil_id: str, table: Table) -> None:
        super().__init__(table, classroom.pupil(pupil_id).seat)
        self.classroom = classroom
        self.pupil_id = pupil_id
        self._head_drawn: tuple[Register, Markup] | None = None
        with suppress(Refusal):  # A full disk must not keep her from her seat.
            self._bring_own_cards()

    @property
    def class_paused(self) -> bool:
        return self.classroom.register.paused_at is not None

    @property
    def device(self) -> str:
        return self.classroom.pupil(self.pupil_id).device

    def head(self) -> Markup:
        register = self.classroom.register
        if not self._head_drawn or self._head_drawn[0] is not register:
            table = self.classroom.pupil(self.pupil_id).table
            head = steady(
                "phones/seat_head.html",
                name=self.classroom.called(self.pupil_id),
                table_number=register.number_of(table) if len(register.tables) > 1 else None,
                rules=self.rules_url,
            )
            self._head_drawn = (register, head)
        return self._head_drawn[1]

    def _bring_own_cards(self) -> None:
        """Every way to a seat ends here: a late start, a move, a new partner or the next game."""
        if late_cards := self.board.late_cards:
            table, workshop = self.table, Workshop(self.classroom)
            for pupil in self.classroom.party_of(self.pupil_id).ids:
                for call in late_cards(table.match, self.seat, workshop.playable([pupil])):
                    table.follow_seating(call)
