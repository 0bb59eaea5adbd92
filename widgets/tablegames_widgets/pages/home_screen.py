"""The home page."""

from .. import site
from ..boards import render
from ..registry import BOARDS
from .resuming import ResumingScreen


class HomeScreen(ResumingScreen):
    def render(self) -> str:
        return render("pages/home.html", boards=BOARDS.values(), recent=site.tables().recent())
