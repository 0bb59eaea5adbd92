"""Everything that a player, or chance, can do."""

from typing import Annotated

from msgspec import Meta

from tablegames.engine import Chance, Dice, Move, SeatId
from tablegames.mechanics import auction
from tablegames.mechanics.manual import Adjust, Applied

from .cards import Room


class Stock(Chance):
    """The rooms that this game is played with (X1)."""

    rooms: tuple[str, ...]


class Lots(Chance):
    """Every seat. Of two on the same floor, the earlier here goes first (T3)."""

    seats: tuple[SeatId, ...]


class Build(Move):
    room: Annotated[str, Meta(max_length=40)]
    column: int


class Go(Move):
    """Move to a room, or to floor 0 for the ground. Only a climb takes stamina."""

    column: int
    floor: int
    stamina: Annotated[int, Meta(ge=0)] = 0


class Stop(Move):
    """End the turn, or write no room between these rounds."""


class Write(Move):
    """Add a room between rounds. If its id is taken, it is given another."""

    card: Room


MOVES = (Stock, *auction.MOVES, Lots, Build, Go, Stop, Dice, Adjust, Applied, Write)
