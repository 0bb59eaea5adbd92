"""The home page."""

from collections.abc import Set

from .. import site
from ..registry import BOARDS
from ..web import render
from .resuming import ResumingScreen

RECENT_CLASSES = 3


class HomeScreen(ResumingScreen):
    @property
    def topics(self) -> Set[str]:
        return {*super().topics, "classes"}

    def render(self) -> str:
        return render(
            "pages/home.html",
            boards=BOARDS.values(),
            recent=site.tables().recent(),
            classes=site.classrooms().all()[:RECENT_CLASSES],
        )
