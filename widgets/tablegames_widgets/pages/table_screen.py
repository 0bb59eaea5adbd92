"""What every screen that follows one table has in common."""

from collections.abc import Set

from markupsafe import Markup

from tablegames.classroom import Classroom
from tablegames.engine import SeatId
from tablegames.storage.store import Unreadable
from tablegames.storage.table import Table

from .. import site
from ..boards import Board, Fields, Scene
from ..house import House
from ..registry import BOARDS
from ..web import Screen
from . import invitation
from .lead_up import LeadUp


class TableScreen(Screen):
    def __init__(self, table: Table) -> None:
        self.table = table
        self.board = BOARDS[table.game.name]

    @property
    def house(self) -> House:
        return House.at(self.table.game, self.table.match.setup)

    @property
    def topics(self) -> Set[str]:
        return {self.table.topic, *map(self.table.draft_topic, self.drafts_shown)}

    @property
    def drafts_shown(self) -> tuple[SeatId, ...]:
        """A team shares its seat's draft, on however many screens."""
        return ()

    @property
    def classroom_topics(self) -> Set[str]:
        class_id = self.table.conditions.classroom
        return {f"class/{class_id}", *invitation.TOPICS} if class_id else set()

    def its_class(self) -> Classroom | None:
        class_id = self.table.conditions.classroom
        try:
            return site.classrooms().open(class_id) if class_id else None
        except Unreadable:  # The table can still be played at one screen.
            return None

    def draw(self, part: str, seat: SeatId) -> Markup:
        return self.board.draw(part, Scene.at(self.table, seat))

    @property
    def people(self) -> Set[SeatId]:
        """Those whom this screen can move for."""
        return frozenset()

    def play(self, seat: SeatId, at: str, fields: Fields) -> None:
        """With its lead-up, if the page showed one. All of it lands, or none."""
        if not isinstance(told := fields.get("told"), dict):
            self._play_one(seat, at, fields)
            return
        with self.table.store.transaction():
            self.table.refresh()
            for mover, move in LeadUp(self.table, self.people).moves(told):
                self.table.play(mover, move, at)
                at = self.table.at
            self._play_one(seat, at, {name: fields[name] for name in fields.keys() - {"told"}})

    def _play_one(self, seat: SeatId, at: str, fields: Fields) -> None:
        only = self.board.composed  # Most forms are a move as they stand.
        if fields.get("type") in only if only else self.board.compose is not Board.compose:
            self.table.refresh()
            fields = self.board.compose(Scene.at(self.table, seat), fields)
        self.table.play(seat, self.table.game.one_move_of(fields), at)

    def revise(self, seat: SeatId, fields: Fields) -> None:
        self.table.refresh()
        self.table.keep_draft(seat, self.board.revise(Scene.at(self.table, seat), fields))
