"""Every lesson, hers first, with all that can be done with each."""

from collections.abc import Set
from typing import Any

from tablegames.engine import Refusal

from ...registry import BOARDS
from ...web import Show, Upload, render
from ..plans import LessonPlan, Mistakes, read_plan, shipped
from ..plans.own import TOPIC, own_lessons, plan_named
from ..printouts import NOTES, RUN_SHEET, titles
from ..steps import KINDS
from . import mending, shelf
from .editor_screen import EditorScreen
from .shelf_screen import ShelfScreen

UPLOADED_BEFORE = "You have that lesson already, so nothing was added."
SLOTS = (20, 30, 45)
"""Minutes that she may have."""


class ListScreen(ShelfScreen):
    def __init__(
        self, marked: str = "", notice: str = "", subject: str = "", minutes: int = 0
    ) -> None:
        self.marked = marked
        """The lesson that she came for, or has just left. It is listed first."""
        self.notice = notice
        self.subject = subject
        self.minutes = minutes
        """The most that a lesson may take, if she has said."""

    @property
    def topics(self) -> Set[str]:
        return {TOPIC}

    def render(self) -> str:
        own = own_lessons()
        plans = {name: lesson.plan for name, lesson in own.items()} | shipped()
        subjects = sorted({plan.subject for plan in plans.values()} - {""})
        subject = self.subject if self.subject in subjects else ""
        names = sorted(plans, key=lambda name: name != self.marked)
        of_subject = {name: plans[name] for name in names if subject in ("", plans[name].subject)}
        fitting = {name: plan for name, plan in of_subject.items() if plan.minutes <= self.minutes}
        return render(
            "lessons/editor/list.html",
            screen=self,
            plans=fitting if self.minutes else of_subject,
            shortest=min(plan.minutes for plan in of_subject.values()),
            slots=SLOTS,
            address={
                key: it for key, it in (("subject", subject), ("minutes", self.minutes)) if it
            },
            own=own,
            subjects=subjects,
            subject=subject,
            games=BOARDS,
            notebooks={path.stem for path in NOTES.glob("*.md")},  # Which hold their answers.
            run_sheets={name: title for name, title in titles().items() if RUN_SHEET in name},
            unmended=mending.waiting(),
        )

    def do_filter(self, subject: str) -> None:
        self.subject, self.notice = subject, ""

    def do_fit(self, minutes: int) -> None:
        self.minutes, self.notice = minutes, ""

    def do_open(self, name: str) -> Show:
        return Show(EditorScreen(name, ListScreen))

    def do_copy(self, name: str) -> Show:
        return self.do_open(shelf.add_copy(plan_named(name), name))

    def do_new(self) -> Show:
        first: Any = next(iter(KINDS.values())).blank("start")
        return self.do_open(shelf.add(LessonPlan(title="A new lesson", steps=(first,))))

    def do_delete(self, name: str) -> None:
        shelf.delete(name)
        self.notice = ""

    def do_upload(self, file: Upload) -> Show:
        try:
            plan = read_plan(file.data)
        except Mistakes as mistakes:
            if not mending.can_be_mended(file):
                raise Refusal(str(mistakes)) from None
            return self.do_mend(mending.take_in(file))
        if name := shelf.same_as(plan):
            return Show(ListScreen(name, UPLOADED_BEFORE))
        return Show(ListScreen(shelf.add(plan), "It has been added to your lessons."))

    def do_mend(self, key: str) -> Show:
        return Show(mending.MendingScreen(key, ListScreen))

    def do_discard(self, key: str) -> None:
        mending.discard(key)
