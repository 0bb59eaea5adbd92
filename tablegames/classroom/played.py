"""A class's games, numbered as its download and its results name them."""

from dataclasses import dataclass

from tablegames.storage.table import Table

from .classroom import Classroom


@dataclass(frozen=True)
class Played:
    """One game of a class. Its tables, and the games at each, are numbered from 1."""

    table: Table
    first_id: str
    earlier: bool
    """Whether its table was set aside, by splitting the class again or by an undo."""
    table_number: int
    game_number: int

    @property
    def folder(self) -> str:
        name = f"{self.table.game.name}-table-{self.table_number:02}-game-{self.game_number}"
        return f"earlier-games/{name}" if self.earlier else f"games/{name}"


def games_played(classroom: Classroom) -> list[Played]:
    """Those at tables that were set aside, and then those at today's tables."""
    places = [(first, True, number) for number, first in enumerate(classroom.set_aside(), 1)]
    places += [(first, False, classroom.register.number_of(first)) for first in classroom.tables()]
    return [
        Played(table, first, earlier, table_number, game_number)
        for first, earlier, table_number in places
        for game_number, table in enumerate(classroom.games_at(first), 1)
    ]
