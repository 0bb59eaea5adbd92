"""What a game of Save our Leader is made of. The clauses that change it are in `rules`."""

from enum import StrEnum
from typing import Annotated, Literal

import msgspec

from tablegames.engine import SeatId, Setup, Value

from . import house
from .body import Body, Location, Side, empty_body
from .cells import Colour
from .house import DESIGNERS, Numbers
from .rule_language import Rules

MAX_LINES = 50
"""More lines than any legal list in a side's orders can have."""

Mode = Literal["mystery", "open"]


class LeaderSetup(Setup):
    """Seats come in pairs: a leader's virus, then that leader's doctor."""

    mode: Annotated[
        Mode,
        msgspec.Meta(
            title="Mode",
            description="Hide the rules until the end, or show them.",
        ),
    ] = "mystery"
    rules: Rules | None = None
    """With none given, a mystery draws a set, and an open game has the first preset."""
    turns: house.Turns = DESIGNERS.turns
    interactions: house.Interactions = DESIGNERS.interactions
    stimulation_cards: house.StimulationCards = DESIGNERS.stimulation_cards
    card_power: house.CardPower = DESIGNERS.card_power
    new_cells: house.NewCells = DESIGNERS.new_cells
    extra_cells: house.ExtraCells = DESIGNERS.extra_cells
    split: house.Split = DESIGNERS.split
    specials_from: house.SpecialsFrom = DESIGNERS.specials_from


class Step(StrEnum):
    RULES = "rules"
    ORDERS = "orders"
    SCATTER = "scatter"
    INTERACT = "interact"
    OVER = "over"


class Batch(Value):
    """Some cells of one colour in one location."""

    colour: Colour
    location: Location
    count: int


class Special(Value):
    """A way to play one's special card: Castration or Grow a Pair, according to the side."""

    nominate: Location | None = None
    burn: bool = False


class Orders(Value):
    """One side's orders for one turn. A draft is an `Orders` too: see `orders.problems`."""

    place: Annotated[tuple[Batch, ...], msgspec.Meta(max_length=MAX_LINES)] = ()
    destroy: Annotated[tuple[Batch, ...], msgspec.Meta(max_length=MAX_LINES)] = ()
    stimulate: Annotated[tuple[Location, ...], msgspec.Meta(max_length=MAX_LINES)] = ()
    """A location for each card played."""
    special: Special | None = None

    @property
    def cards_spent(self) -> int:
        return len(self.stimulate) + bool(self.special and self.special.burn)


class Turn(Value):
    """A resolved turn of one leader: the orders as played, and the status table after it."""

    virus: Orders
    doctor: Orders
    body: Body
    missed: tuple[Side, ...] = ()
    """The sides that sent nothing, and were placed at random (L9)."""

    def orders(self, side: Side) -> Orders:
        return self.virus if side == "virus" else self.doctor


class Leader(Value):
    virus: SeatId
    doctor: SeatId
    turns: tuple[Turn, ...] = ()

    def seat(self, side: Side) -> SeatId:
        return self.virus if side == "virus" else self.doctor

    @property
    def body(self) -> Body:
        return self.turns[-1].body if self.turns else empty_body()


class Crisis(Value):
    """The whole game, secrets and all."""

    setup: LeaderSetup
    house: Numbers
    rules: Rules | None
    """None until a mystery's rules are drawn."""
    leaders: tuple[Leader, ...]
    orders: dict[SeatId, Orders] = msgspec.field(default_factory=dict)
    """This turn's, so far."""
    missed: tuple[SeatId, ...] = ()
    """The seats that the referee has stopped waiting for this turn (L9)."""
    guesses: dict[SeatId, Rules] = msgspec.field(default_factory=dict)
    revisions: dict[SeatId, int] = msgspec.field(default_factory=dict)
    """How often each seat has changed its guess."""

    @property
    def over(self) -> bool:
        return len(self.leaders[0].turns) == self.house.turns

    @property
    def turn(self) -> int:
        """The turn being played, from 1. It stays at the last once the game is over."""
        return min(len(self.leaders[0].turns) + 1, self.house.turns)

    @property
    def awaited(self) -> tuple[SeatId, ...]:
        return tuple([seat for seat in self.setup.seats if seat not in self.orders])

    @property
    def sent(self) -> tuple[SeatId, ...]:
        return tuple([seat for seat in self.setup.seats if seat in self.orders])

    @property
    def step(self) -> Step:
        if self.over:
            return Step.OVER
        if self.rules is None:
            return Step.RULES
        if len(self.orders) == len(self.setup.seats):
            return Step.INTERACT
        return Step.SCATTER if self.missed else Step.ORDERS

    def place_of(self, seat: SeatId) -> tuple[int, Side]:
        """L1: which leader a seat plays for, counted from 0, and on which side."""
        leader, second = divmod(self.setup.seats.index(seat), 2)
        return leader, "doctor" if second else "virus"
