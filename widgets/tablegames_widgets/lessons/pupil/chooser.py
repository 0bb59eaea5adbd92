"""The lessons that a student can take alone. It leads to nothing of the teacher's."""

from ...web import Screen, render
from ..plans import shipped


class ChooserScreen(Screen):
    needs_token = False

    def __init__(self, notice: str = "") -> None:
        self.notice = notice

    def render(self) -> str:
        return render("lessons/pupil/chooser.html", lessons=shipped(), notice=self.notice)
