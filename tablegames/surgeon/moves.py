"""Everything that can be done in a race."""

from typing import Annotated

from msgspec import Meta

from tablegames.engine import Chance, Dice, Move, SeatId
from tablegames.mechanics.manual import Adjust, Applied

from .state import CardName, Hand, Sign


class Deal(Chance):
    """The hands, in seat order, and the order in which the patients arrive (S1)."""

    hands: tuple[Hand, ...]
    queue: tuple[int, ...]


class Roll(Move):
    """A surgeon operates, and the die follows (S2)."""


class Play(Move):
    """A surgeon plays a card instead. Only Miss A Turn has a target (S2, S6 to S9)."""

    card: Annotated[CardName, Meta(max_length=20)]
    target: SeatId = ""


class Wait(Move):
    """A prisoner sits this patient out (S5)."""


class Draw(Chance):
    """A coin, or lots, among those tied (S4, S10)."""

    winner: SeatId


class Throw(Move):
    """A secret sign in rock-paper-scissors (S10)."""

    sign: Sign


MOVES = (Deal, Roll, Play, Wait, Draw, Throw, Adjust, Applied, Dice)
