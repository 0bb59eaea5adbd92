"""The step being edited, drawn as a pupil will first see it."""

from collections.abc import Set

from markupsafe import Markup

from ...web import Screen
from ..plans import LessonPlan
from ..steps import Step
from ..taught import ALONE, Keeping, Slot, Taught


class Glimpse:
    def __init__(self, name: str) -> None:
        self.keeping = Keeping("solo", f"editor/{name}/")
        self._shown: tuple[LessonPlan, Step] | None = None
        self._screen = Screen()

    @property
    def topics(self) -> Set[str]:
        return self._screen.topics

    def render(self, plan: LessonPlan, step: Step | None) -> Markup:
        """What is below its title, text and picture."""
        if step is None:
            self._shown, self._screen = None, Screen()
            return Markup()
        if self._shown != (plan, step):
            self._screen = step.screen(Slot(self._afresh(plan), (ALONE,), step.id))
            self._shown = plan, step
        return Markup(self._screen.render())

    def _afresh(self, plan: LessonPlan) -> Taught:
        """A lab would otherwise carry on from the settings that it had before the edit."""
        with self.keeping.transaction():
            if self.keeping.names("head") and Taught(self.keeping).plan != plan:
                self.keeping.clear()
            return Taught.begin(plan, self.keeping)
