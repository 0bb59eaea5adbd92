"""The teacher lays the tables, and keeps them going."""

import time
from collections.abc import Collection, Set

from tablegames.engine import require
from tablegames.storage.table import Table

from ....pages.pace import SendingToEndings, pace_of
from ....web import render
from .tables import Tables, outcomes_of


class TableControls(SendingToEndings):
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    @property
    def topics(self) -> Set[str]:
        return self.tables.topics

    def render(self) -> str:
        tables, classroom, here = self.tables, self.tables.taught.classroom, self.tables.here()
        return render(
            "lessons/steps/game/controls.html",
            tables=tables,
            laid=tables.all(),
            plan=tables.plan_for(here) if here else None,
            waiting=tables.waiting() if tables.in_use else [],
            connected=classroom.connected() if classroom else (),
            outcomes_of=outcomes_of,
            pace_of=pace_of,
            endings=self.ending_buttons(self.timed_tables()),
            now=round(time.time(), 1),
        )

    def timed_tables(self) -> Collection[Table]:
        return self.tables.all().values()

    def do_step_lay(self, instead_of: str = "") -> None:
        self.tables.lay(instead_of)

    def do_step_seat_late(self) -> None:
        self.tables.seat_late(self.tables.waiting())

    def do_step_bot(self, number: int, seat: str) -> None:
        self.tables.use_bots(self._table(number), [seat])

    def do_step_carry_on(self, number: int) -> None:
        require(not self.tables.taught.pace.paused, "The whole lesson is paused.")
        self._table(number).pause(False)

    def do_step_finish(self) -> None:
        self.tables.finish()

    def _table(self, number: int) -> Table:
        tables = self.tables.all()
        require(number in tables, "That table is no longer here.")
        return tables[number]
