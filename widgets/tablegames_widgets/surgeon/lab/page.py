"""The lab behind the token, where a strategy can be built from rows or written in Python."""

from tablegames.surgeon.contest import RowsContest

from ...labs import Bench, LabPage, Logbook
from ...web import render
from ...web.host import Host
from ..contest import STRATEGY_LAB
from ..contest.screen import RowsLab
from .python import PythonLab


def strategy_lab() -> Host:
    """Build a strategy or write one, and race it against others."""
    return Host(StrategyPage())


class StrategyPage(LabPage):
    def __init__(self) -> None:
        brief = STRATEGY_LAB.briefs()[0]
        self.rows = RowsLab(Bench(STRATEGY_LAB, brief, Logbook.in_browser("strategy")))
        self.python: PythonLab | None = None
        super().__init__(self.rows)

    def render(self) -> str:
        in_python = self.screen is self.python
        lab = self.screen.render()
        return render("surgeon/lab/page.html", title=self.title, in_python=in_python, lab=lab)

    def do_language(self, python: bool) -> None:
        if python:
            self.screen = self.python = self.python or PythonLab(self._built)
        else:
            self.screen = self.rows

    def _built(self) -> RowsContest:
        return self.rows.bench.settings
