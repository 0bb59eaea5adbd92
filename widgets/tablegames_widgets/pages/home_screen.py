"""The home page."""

from ..registry import BOARDS
from ..web import render
from .kept import kept
from .resuming import ResumingScreen


class HomeScreen(ResumingScreen):
    def render(self) -> str:
        return render("pages/home.html", boards=BOARDS.values(), kept=kept(self.unfolded))
