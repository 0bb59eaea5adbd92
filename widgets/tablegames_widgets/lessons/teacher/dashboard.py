"""One lesson's page: the pace on top, and below it the grid, the answers or the mark book."""

from collections import Counter
from collections.abc import Mapping, Set
from typing import Literal

from markupsafe import Markup

from tablegames.engine import require

from ...web import Download, render
from ...web.screen import Reply
from ..projector import Projection, ProjectorControls
from ..pupil import pupil_pages
from ..steps import Step
from ..taught import Grid, Taught, needing_help
from ..taught.grid import Row
from .grid_view import GridView, whereabouts
from .look import Look
from .mark_book import MarkBook, labels
from .marking import Marking, scripts
from .pacing import Pacing, would_reveal
from .step_panel import StepPanel

View = Literal["grid", "answers", "book"]


class Dashboard(Pacing, Marking):
    """Its own actions begin `teach_`. Others are the projector's, or the open step's."""

    def __init__(self, taught: Taught) -> None:
        self.taught = taught
        self.view: View = "grid"
        self._grid, self._grid_view = Grid(taught), GridView()
        self._projector = ProjectorControls(taught)
        self._panel: StepPanel | None = None
        self._look: Look | None = None
        self._following: Set[str] = frozenset()

    @property
    def topics(self) -> Set[str]:
        """As of its last drawing."""
        return self._following

    def render(self) -> str:
        taught, rows = self.taught, self._grid.rows()
        crowd, named = whereabouts(rows), labels(taught)
        if self._look and self._look.step_id not in named:
            self._look = None
        step = self._step_at_hand(crowd)
        if self._panel is None or self._panel.step != step:
            self._panel = StepPanel(taught, step)
        panel = Markup()
        if not self._look and self.view != "book":
            panel = self._panel.render(named[step.id], marking=self.view == "answers")
        html = render(
            "lessons/teacher/dashboard.html",
            taught=taught,
            pace=taught.pace,
            open_ids=[each.id for each in taught.open_steps],
            labels=named,
            step=step,
            crowd=crowd,
            view=self.view,
            can_follow=self.chosen and self.view == "grid" and not self._look,
            would_reveal=would_reveal(taught, step),
            needy=needing_help(rows),
            here=sum(row.status != "away" for row in rows),
            pupils=len(rows),
            body=self._body(step, rows, named),
            panel=panel,
            is_behind=bool(panel) and self._panel.is_behind,
            projector=Markup(self._projector.render()),
        )
        parts = (self._grid, self._projector, self._look or self._panel)
        self._following = frozenset().union(*(part.topics for part in parts))
        return html

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if action.startswith("projector_"):
            return self._projector.act(action, fields)
        controls = self._panel.controls if self._panel and not self._look else None
        if controls and not action.startswith("teach_"):
            return controls.act(action, fields)
        return super().act(action, fields)

    def do_teach_view(self, view: View, step: str = "") -> None:
        """A list of answers stays on its step, wherever the class goes."""
        self.view, self._look = view, None
        self.chosen = step

    def do_teach_turn_to(self, step: str = "") -> None:
        if self._look and step:
            self.do_teach_look(self._look.pupil_id, step)
        elif self.view == "book":
            self.do_teach_view("answers", step)
        else:
            self.chosen = step

    def do_teach_look(self, pupil: str = "", step: str = "") -> None:
        require(not pupil or pupil in self.taught.names(), "That pupil is not in the class.")
        self._look = Look(self.taught, pupil, step) if pupil else None

    def do_teach_reveal(self, step: str, on: bool) -> None:
        self.taught.reveal(step, on)
        if on:
            Projection(self.taught).show(step)

    def do_teach_pick(self, step: str, pupil: str, on: bool, words: str) -> None:
        self.taught.pick(step, pupil, on, words)
        if on:
            Projection(self.taught).show(step)

    def do_teach_refresh(self) -> None:
        """Nothing is stored as a pupil falls idle, so the page asks from time to time."""

    def do_teach_mark_book(self) -> Download:
        return MarkBook(self.taught).spreadsheet()

    def do_teach_pages(self, pupils: list[str] | None = None) -> Download:
        return pupil_pages(self.taught, pupils)

    def _step_at_hand(self, crowd: Counter[str]) -> Step:
        """The one that she has turned to, or else the open one that has the most pupils."""
        wanted = self._look.step_id if self._look else self.chosen
        chosen = (step for step in self.taught.steps if step.id == wanted)
        return next(chosen, None) or max(self.taught.open_steps, key=lambda step: crowd[step.id])

    def _body(self, step: Step, rows: list[Row], named: dict[str, str]) -> Markup:
        if self._look:
            return self._look.render()
        if self.view == "book":
            return render("lessons/teacher/mark_book.html", book=MarkBook(self.taught))
        if self.view == "answers":
            self.chosen = step.id
            listed = scripts(self.taught, step) if step.asks else []
            return render("lessons/teacher/answers.html", step=step, scripts=listed)
        return render(
            "lessons/teacher/grid.html",
            labels=named,
            step=step,
            blocks=self._grid_view.blocks(rows),
            rows=len(rows),
        )
