"""What every screen that follows one table has in common."""

from collections.abc import Set

from markupsafe import Markup

from tablegames.engine import SeatId
from tablegames.engine.table import Table

from ..boards import Scene, Screen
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
