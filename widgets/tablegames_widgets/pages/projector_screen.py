"""The projector: the audience's view of a table, and nothing to press."""

import time
from collections.abc import Set

from tablegames.engine import AUDIENCE
from tablegames.storage.table import PAUSES, Table

from .. import site
from ..web import render
from .invitation import Invitation
from .pausing import paused_elsewhere
from .table_screen import TableScreen


class ProjectorScreen(TableScreen):
    """It moves on with its players to their next game, and back if they undo the last one."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._games = [table]
        self._opened_at = time.time()

    @property
    def topics(self) -> Set[str]:
        return {*(table.topic for table in self._games), *self.classroom_topics, PAUSES}

    def render(self) -> str:
        self._games = site.tables().run_of_games(self._games[0])
        self.table = self._games[-1]
        conditions = self.table.conditions
        blank = conditions.paused or paused_elsewhere(self.table, self._opened_at)
        return render(
            "pages/projector.html",
            conditions=conditions,
            house=self.house,
            game=self.table.game.name,
            stage=None if blank else self.draw("table", AUDIENCE),
            over=self.table.match.over,
            invite=self._invite(),
            gathering=self._gathering(),
        )

    def _gathering(self) -> bool:
        """Whether nobody has moved yet, and a seat still wants a phone."""
        classroom, match = self.its_class(), self.table.match
        if not classroom or any(not entry.automatic for entry in match.log[: match.position]):
            return False
        here = {table.id for table in self._games}
        if here.isdisjoint(classroom.register.tables):
            return False
        claimed = {p.seat for p in classroom.register.pupils if p.device and p.table in here}
        return any(not seat.bot and seat.id not in claimed for seat in self.table.seats)

    def _invite(self) -> Invitation | None:
        """The code, while the teacher projects it."""
        classroom = self.its_class()
        if classroom and classroom.register.showing == "code" and not classroom.register.locked:
            return Invitation.to(classroom.register.code)
        return None
