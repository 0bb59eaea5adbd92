"""Everything that a seat or chance can do in a crawl."""

from tablegames.engine import Chance, Dice, Move
from tablegames.mechanics import auction
from tablegames.mechanics.manual import Adjust, Applied

from .cards import Location

COUNTERS = ("health", "gold", "menace")


class Draw(Chance):
    """The ids of the cards that this game uses (X1)."""

    heroes: tuple[str, ...]
    locations: tuple[str, ...]


class Place(Move):
    card: str
    x: int
    y: int


class Walk(Move):
    x: int
    y: int


class Rest(Move):
    pass


class Write(Move):
    """Add a location between rounds. The game gives it an id of its own."""

    card: Location


class Pass(Move):
    """Write nothing this time."""


MOVES = (Draw, *auction.MOVES, Place, Walk, Rest, Dice, Adjust, Applied, Write, Pass)
