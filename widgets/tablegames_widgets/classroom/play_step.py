"""The third step: every table at a glance."""

import time
from collections.abc import Collection

from tablegames.classroom import Classroom
from tablegames.engine import require
from tablegames.storage.table import Table

from ..pages.pace import SendingToEndings
from ..registry import BOARDS
from ..web import render
from .cards import Cards, timed
from .step import SeatingStep, shared_house


class PlayStep(SendingToEndings, SeatingStep):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self._cards = Cards("classroom/table_card.html")

    def render(self) -> str:
        tables = self.classroom.tables()
        connected = self.classroom.connected()
        return render(
            "classroom/play.html",
            cards=self._cards.draw(self.classroom.register, tables, connected),
            connected=connected,
            timed=timed(tables),
            endings=self.ending_buttons(tables.values()),
            boards={table.game.name: BOARDS[table.game.name] for table in tables.values()},
            house=shared_house(tables.values()),
            now=round(time.time(), 1),
            **self.seating(tables),
        )

    def timed_tables(self) -> Collection[Table]:
        return self.classroom.tables().values()

    def do_carry_on(self, table: str) -> None:
        self._table(table).pause(False)

    def do_overrule(self, table: str, phone: str) -> None:
        self._table(table).overrule(phone)

    def do_timer(self, minutes: float) -> None:
        with self.classroom.store.transaction():
            for table in self.classroom.tables().values():
                table.set_timer(minutes)

    def _table(self, first: str) -> Table:
        tables = self.classroom.tables()
        require(first in tables, "That table is no longer in this class.")
        return tables[first]
