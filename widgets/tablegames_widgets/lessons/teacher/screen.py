"""The dashboard of whichever lesson is on the class's devices."""

from collections.abc import Mapping, Set

from tablegames.engine import Refusal

from ...web import Screen, render
from ...web.screen import Reply
from ..taught import ClassLessons
from .dashboard import Dashboard


class TeacherScreen(Screen):
    def __init__(self, lessons: ClassLessons) -> None:
        self.lessons = lessons
        self._dashboard: Dashboard | None = None

    @property
    def topics(self) -> Set[str]:
        return {self.lessons.topic, *(self._dashboard.topics if self._dashboard else ())}

    def render(self) -> str:
        try:
            return self._current().render()
        except Refusal as refusal:  # The rest of the class's page must stay within reach.
            self._dashboard = None
            return render("lessons/teacher/no_lesson.html", reason=str(refusal))

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        return self._current().act(action, fields)

    def _current(self) -> Dashboard:
        taught = self.lessons.current
        if taught is None:
            raise Refusal("This class has no lesson yet.")
        if self._dashboard is None or self._dashboard.taught is not taught:
            self._dashboard = Dashboard(taught)
        return self._dashboard
