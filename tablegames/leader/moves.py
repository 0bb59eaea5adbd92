"""Everything that can be logged in a game of Save our Leader."""

from tablegames.engine import Call, Chance, Move, Note, SeatId

from .body import Body, Location
from .rule_language import Rules
from .state import Orders


class Send(Move):
    """A side's orders for this turn, in place of any that it has sent already (L8)."""

    orders: Orders


class Guess(Note):
    """All that a seat now thinks the hidden rules are."""

    rules: Rules


class Resolve(Call):
    """The referee resolves the turn without the orders that are missing (L9)."""


class DrawRules(Chance):
    """A mystery's rules, from the shelf."""

    rules: Rules


class Scatter(Chance):
    """Where each of a silent side's three colours lands (L9)."""

    landings: dict[SeatId, tuple[Location, Location, Location]]


class Interact(Chance):
    """Each leader's counts after this turn's interactions, and before its specials."""

    bodies: tuple[Body, ...]


MOVES = (Send, Guess, Resolve, DrawRules, Scatter, Interact)
