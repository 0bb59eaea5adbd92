"""What every screen that follows one table has in common."""

from collections.abc import Set

from markupsafe import Markup

from tablegames.engine import SeatId
from tablegames.engine.table import Table

from ..boards import Fields, Scene, Screen
from ..registry import BOARDS


class TableScreen(Screen):
    def __init__(self, table: Table) -> None:
        self.table = table
        self.board = BOARDS[table.game.name]

    @property
    def topics(self) -> Set[str]:
        return {self.table.topic}

    def draw(self, part: str, seat: SeatId) -> Markup:
        return self.board.draw(part, Scene.at(self.table, seat))

    def play(self, seat: SeatId, at: str, fields: Fields) -> None:
        self.table.refresh()
        move = self.table.game.read_move(self.board.compose(Scene.at(self.table, seat), fields))
        self.table.play(seat, move, at)

    def revise(self, seat: SeatId, fields: Fields) -> None:
        self.table.refresh()
        self.table.keep_draft(seat, self.board.revise(Scene.at(self.table, seat), fields))
