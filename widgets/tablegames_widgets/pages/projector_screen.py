"""The projector: the audience's view of a table, and nothing to press."""

from tablegames.engine import AUDIENCE

from .. import site
from ..boards import render
from .table_screen import TableScreen


class ProjectorScreen(TableScreen):
    def render(self) -> str:
        self.table.refresh()
        while site.tables().exists(following := self.table.conditions.next_table):
            self.table = site.tables().open(following)
        conditions = self.table.conditions
        stage = None if conditions.paused else self.draw("table", AUDIENCE)
        return render("pages/projector.html", conditions=conditions, stage=stage)
