"""What pupils have written at their tables, to read, hide or edit."""

from tablegames.engine import require
from tablegames.storage.moderation import HIDDEN, Writing, writings
from tablegames.storage.table import Table

from .. import site
from ..web import render
from .step import Step

LATEST = 4


class WritingStep(Step):
    opened = ""

    def render(self) -> str:
        games = self.classroom.every_game()
        self._following = {table.topic for table in games}
        register, tables = self.classroom.register, self.classroom.tables()
        numbers = {table.id: register.number_of(first) for first, table in tables.items()}
        games.sort(key=lambda table: numbers.get(table.id, len(register.tables) + 1))
        written = [(table, lines) for table in games if (lines := _by_pupils(table))]
        return render(
            "classroom/writing.html",
            written=written,
            numbers=numbers,
            opened=self.opened,
            latest=LATEST,
            hidden=HIDDEN,
        )

    def do_read(self, table: str = "") -> None:
        self.opened = table

    def do_reword(self, table: str, writing: Writing, text: str = "") -> None:
        games = {game.id: game for game in self.classroom.every_game()}
        require(table in games, "That table is no longer in this class.")
        site.tables().reword(games[table], writing, text.strip() or HIDDEN)


def _by_pupils(table: Table) -> list[Writing]:
    """The newest first, and none of a bot's."""
    log = table.match.log
    return [line for line in writings(table.match) if not log[line.position].automatic][::-1]
