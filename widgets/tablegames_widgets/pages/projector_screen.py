"""The projector: the audience's view of a table, and nothing to press."""

from collections.abc import Set

from tablegames.engine import AUDIENCE
from tablegames.engine.table import Table

from .. import site
from ..boards import render
from .table_screen import TableScreen


class ProjectorScreen(TableScreen):
    """It moves on with its players to their next game, and back if they undo the last one."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._games = [table]

    @property
    def topics(self) -> Set[str]:
        return {table.topic for table in self._games}

    def render(self) -> str:
        self._games = site.tables().run_of_games(self._games[0])
        self.table = self._games[-1]
        conditions = self.table.conditions
        stage = None if conditions.paused else self.draw("table", AUDIENCE)
        return render("pages/projector.html", conditions=conditions, stage=stage)
