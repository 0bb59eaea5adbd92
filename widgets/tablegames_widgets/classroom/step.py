"""What the steps of the class's page have in common."""

from collections.abc import Set

from tablegames.classroom import Classroom, splitting
from tablegames.engine import require
from tablegames.storage.table import Table

from ..boards import Fields
from ..pages.inviting import InvitingScreen
from ..web import Screen


class Step(Screen):
    _following: Set[str] = frozenset()
    """The topics of the tables that it last drew."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom

    @property
    def topics(self) -> Set[str]:
        return self._following


class SeatingStep(Step, InvitingScreen):
    """A step that lists pupils, any of whom can be picked to move, rename or remove."""

    picked = ""

    @property
    def topics(self) -> Set[str]:
        return {f"presence/{self.classroom.id}", *super().topics}

    def own_class(self) -> Classroom:
        return self.classroom

    def seating(self, tables: dict[str, Table]) -> Fields:
        """What `seating.html` needs."""
        pupils = self.classroom.register.pupils
        self._following = table_topics(tables)
        return {
            "register": self.classroom.register,
            "tables": tables,
            "picked": next((pupil for pupil in pupils if pupil.id == self.picked), None),
            "unseated": [pupil for pupil in pupils if tables and pupil.table not in tables],
            "empty": splitting.empty_seats(pupils, tables),
        }

    def do_pick(self, pupil: str = "") -> None:
        self.picked = pupil

    def do_rename(self, pupil: str, name: str) -> None:
        self.classroom.rename(pupil, name)
        self.picked = ""

    def do_move(self, pupil: str, place: str) -> None:
        table, _, seat = place.partition("/")
        self.classroom.seat({pupil: (table, seat)})
        self.picked = ""

    def do_bot(self, pupil: str, playing: bool) -> None:
        found, tables = self.classroom.pupil(pupil), self.classroom.tables()
        require(found.table in tables, "That pupil has no seat.")
        splitting.use_bot(tables[found.table], found.seat, playing)

    def do_remove(self, pupil: str) -> None:
        splitting.drop_out(self.classroom, pupil)

    def do_absorb(self) -> None:
        splitting.absorb(self.classroom)


def table_topics(tables: dict[str, Table]) -> set[str]:
    return {f"table/{table_id}" for first, now in tables.items() for table_id in (first, now.id)}
