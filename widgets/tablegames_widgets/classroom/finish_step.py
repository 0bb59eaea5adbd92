"""The last step: how the games came out, and the class to keep or to delete."""

from ..registry import BOARDS
from ..web import render
from .step import Step, table_topics
from .summary import summary


class FinishStep(Step):
    def render(self) -> str:
        self._following = table_topics(self.classroom.tables())
        played = {table.game.name for table in self.classroom.every_game()}
        offered = (each for name in sorted(played) for each in BOARDS[name].activities)
        return render(
            "classroom/finish.html",
            register=self.classroom.register,
            boards=BOARDS,
            activities=[each for each in offered if each.afterwards],
            summary=summary(self.classroom),
        )
