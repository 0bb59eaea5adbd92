"""What the teacher has at hand for one step: her notes, the answer, and what the class said."""

import time
from collections.abc import Set

from markupsafe import Markup

from ...web import render
from ...web.visit import UNHURRIED_SECONDS
from ..steps import Step
from ..steps.prose import prose
from ..taught import ClassView, Taught


class StepPanel:
    def __init__(self, taught: Taught, step: Step) -> None:
        self.taught = taught
        self.step = step
        self.controls = step.for_teacher(taught)
        self.is_behind = False
        """Whether answers have come since the class's picture was drawn."""
        self._picture = Markup()
        self._drawn_at = 0.0
        self._drawn_from = (-1, -1)

    @property
    def topics(self) -> Set[str]:
        own = self.controls.topics if self.controls else ()
        return {*ClassView(self.taught, self.step, {}).topics, *own}

    def render(self, label: str, marking: bool) -> Markup:
        return render(
            "lessons/teacher/step_panel.html",
            step=self.step,
            label=label,
            marking=marking,
            notes=prose(self.step.notes),
            lesson_notes=prose(self.taught.plan.notes),
            revealed=self.taught.shown(self.step.id).revealed,
            picture=self._class_picture(),
            controls=Markup(self.controls.render() if self.controls else ""),
        )

    def _class_picture(self) -> Markup:
        """It reads everybody's answer, so a rush of them draws it only once a second."""
        taught, step = self.taught, self.step
        topics = taught.shown_topic(step.id), taught.papers.step_topic(step.id)
        shown, answers = map(taught.keeping.store.revision_of, topics)
        old = time.monotonic() - self._drawn_at >= UNHURRIED_SECONDS
        if old or shown != self._drawn_from[0]:
            self._picture = ClassView(taught, step, taught.names()).picture()
            self._drawn_at, self._drawn_from = time.monotonic(), (shown, answers)
        self.is_behind = answers != self._drawn_from[1]
        return self._picture
