"""The teacher's page: a handout being prepared, or else everybody's work on one."""

from collections.abc import Mapping, Set

from tablegames.engine import Refusal

from ...web import Screen, render
from ...web.screen import Reply
from .handouts import Handouts, Preparing
from .prepare_screen import PrepareScreen
from .wall_screen import WallScreen


class TeacherScreen(Screen):
    def __init__(self, handouts: Handouts) -> None:
        self.handouts = handouts
        self._about: Preparing | int | None = None
        self._inner = Screen()

    @property
    def topics(self) -> Set[str]:
        return {self.handouts.topic("index"), self.handouts.topic("preparing"), *self._inner.topics}

    def render(self) -> str:
        try:
            return self._current().render()
        except Refusal as refusal:  # The rest of the class's page must stay within reach.
            return render("labs/activity/unreadable.html", reason=str(refusal))

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        return self._current().act(action, fields)

    def _current(self) -> Screen:
        handouts = self.handouts
        about = handouts.preparing or handouts.index.on_devices
        about = about or Preparing(next(iter(handouts.labs)))
        if about != self._about:
            if isinstance(about, Preparing):
                self._inner = PrepareScreen(handouts, about)
            else:
                self._inner = WallScreen(handouts, about)
            self._about = about
        return self._inner
