"""The last step: how the games came out, and the class to keep or to delete."""

from ..registry import BOARDS
from ..web import render
from .step import Step, table_topics
from .summary import summary


class FinishStep(Step):
    def render(self) -> str:
        self._following = table_topics(self.classroom.tables())
        return render(
            "classroom/finish.html",
            register=self.classroom.register,
            boards=BOARDS,
            summary=summary(self.classroom),
        )
