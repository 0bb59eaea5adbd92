"""A pupil's seat at one of the class's tables, as a page of its own."""

from markupsafe import Markup

from tablegames.classroom import Classroom
from tablegames.classroom.register import Register
from tablegames.storage.table import Table

from ..pages.seat_screen import SeatScreen
from ..web.templates import steady


class PhoneSeat(SeatScreen):
    def __init__(self, classroom: Classroom, pupil_id: str, table: Table) -> None:
        super().__init__(table, classroom.pupil(pupil_id).seat)
        self.classroom = classroom
        self.pupil_id = pupil_id
        self._head_drawn: tuple[Register, Markup] | None = None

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
