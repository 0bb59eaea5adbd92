"""What the solo page and the preview share: one pupil, no class, and a way to start again."""

from collections.abc import Mapping, Set

from ...web import Screen
from ...web.screen import Reply
from ..plans import LessonPlan
from ..taught import ALONE, Taught
from .sitting_screen import SittingScreen


class AloneScreen(Screen):
    def __init__(self, plan: LessonPlan, name: str) -> None:
        self.plan = plan
        self.taught = Taught.alone(plan, name)
        self.keeping = self.taught.keeping
        self._inner: tuple[float, SittingScreen] | None = None

    @property
    def topics(self) -> Set[str]:
        return self.inner.topics

    @property
    def inner(self) -> SittingScreen:
        """A new one once this tab or another has started again, so that no step remembers."""
        began = self.taught.began
        if self._inner is None or self._inner[0] != began:
            self._inner = began, SittingScreen(self.taught.sitting((ALONE,)))
        return self._inner[1]

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if self.can_do(action):
            return super().act(action, fields)
        return self.inner.act(action, fields)

    def start_again(self) -> None:
        with self.keeping.transaction():
            self.keeping.clear()
            Taught.begin(self.plan, self.keeping)
