"""A game of Dubious at one moment, and what it leaves behind."""

from enum import StrEnum
from typing import Literal

import msgspec

from tablegames.engine import SeatId, Value
from tablegames.mechanics.chronicle import Line

from .cards import Ability, DubiousCard
from .setup import MOST_TO_CHOOSE_FROM as MOST_TO_CHOOSE_FROM
from .setup import DubiousSetup as DubiousSetup
from .setup import Entrant as Entrant
from .setup import Signed as Signed

Zone = Literal["hand", "field", "discard"]
Opponents = dict[SeatId, tuple[SeatId, ...]]
Victory = Literal["points", "last_player", "stalemate"]


class Phase(StrEnum):
    """The six phases of a turn (D8)."""

    RECHARGE = "recharge"
    START = "start"
    MAIN = "main"
    END = "end"
    DRAW = "draw"
    RAISE = "raise"


class Step(StrEnum):
    """What the table is waiting for."""

    DEAL = "deal"
    CHOOSE = "choose"
    MAIN = "main"
    AIM = "aim"
    RESPOND = "respond"
    WINDOW = "window"
    """An opponent may use an ability at the start or the end of this turn."""
    MANUAL = "manual"
    LOOP = "loop"
    DRAW = "draw"
    RAISE = "raise"
    JUDGE = "judge"
    PUNISH = "punish"
    LOTS = "lots"
    PICK = "pick"
    OVER = "over"


IN_PLAY = frozenset(
    {Step.MAIN, Step.AIM, Step.RESPOND, Step.WINDOW, Step.MANUAL, Step.LOOP, Step.DRAW, Step.RAISE}
)
BY_HAND = frozenset({Step.MANUAL, Step.LOOP})
"""The steps at which the table makes manual moves."""
IN_THE_OPEN = IN_PLAY - {Step.MAIN} | {Step.PUNISH, Step.PICK}
"""The steps whose options tell nothing of anybody's hand."""


class Player(Value):
    seat: SeatId
    symbol: str
    vp: int
    mana: int
    """Untapped tokens."""
    tokens: int
    deck: tuple[DubiousCard, ...] = ()
    hand: tuple[DubiousCard, ...] = ()
    discard: tuple[DubiousCard, ...] = ()
    handicap: int = 0
    """Tokens that the next recharge leaves tapped (D7)."""
    out: bool = False
    gained: int = 0
    """Every VP that has come their way. Only playtests read it."""
    bought: int = 0


class InPlay(Value):
    card: DubiousCard
    owner: SeatId
    host: SeatId
    tapped: bool = False


class Link(Value):
    """One thing waiting in the chain: an effect, a card being played, or a VP being bought."""

    number: int
    kind: Literal["effect", "play", "buy"]
    seat: SeatId
    card: DubiousCard | None = None
    ability: Ability | None = None
    host: SeatId = ""
    target: str = ""
    """The chosen seat, card id or link number, where the block asks for a choice."""


class Ceremony(Value):
    winner: SeatId
    won_by: Victory
    judge: SeatId = ""
    punished: str = ""
    ripped: bool = False
    lots: tuple[DubiousCard, ...] = ()
    taken: str = ""


class Duel(Value):
    setup: DubiousSetup
    house: DubiousSetup
    """The set-up as anybody may see it."""
    step: Step
    players: dict[SeatId, Player]
    opponents: Opponents
    """For each seat, the others who are still in the game, clockwise from it."""
    asked: tuple[SeatId, ...] = ()
    trophy: DubiousCard | None = None
    dealt: dict[SeatId, tuple[DubiousCard, ...]] = msgspec.field(default_factory=dict)
    """The starter cards that topped each seat up (D3)."""
    starred: frozenset[str] = frozenset()
    """The ids of the cards that came with their star filled (D15)."""
    first: SeatId = ""
    active: SeatId = ""
    round: int = 0
    phase: Phase = Phase.RECHARGE
    field: tuple[InPlay, ...] = ()
    chain: tuple[Link, ...] = ()
    """Oldest first."""
    triggered: tuple[Link, ...] = ()
    """Effects on their way to the chain, last first. The last may be waiting for its target."""
    responders: tuple[SeatId, ...] = ()
    """Who has still to be offered a response to the newest link."""
    window: tuple[SeatId, ...] = ()
    """Who has still to be offered this start or end phase."""
    end_triggered: bool = False
    drawn: int = 0
    """How many cards the active player has taken back this turn."""
    uses: dict[str, int] = msgspec.field(default_factory=dict)
    """How often each card has joined the chain this turn."""
    looping: bool = False
    happened: frozenset[tuple[str, Ability | None]] = frozenset()
    """Each card id and block that has joined the chain in this game. Only playtests read it."""
    links: int = 0
    latest: DubiousCard | None = None
    """The card that last joined the chain."""
    chronicle: tuple[Line, ...] = ()
    ceremony: Ceremony | None = None


class Holding(Value):
    """A card, with the seat and the opaque owner that hold it."""

    card: DubiousCard
    seat: SeatId
    owner: str


class Signature(Value):
    seat: SeatId
    owner: str
    symbol: str


class Transfer(Value):
    """A card that changed hands in the draw (D17)."""

    card: DubiousCard
    from_seat: SeatId
    from_owner: str
    seat: SeatId
    owner: str


class Result(Value):
    """Every lasting change, in the order in which to apply them."""

    winner: SeatId
    won_by: Victory
    judge: SeatId
    """Empty if there was none."""
    rounds: int
    vp: dict[SeatId, int]
    decks: dict[SeatId, tuple[str, ...]]
    dealt: tuple[Holding, ...]
    """Starter cards that are now their holder's. Their ids are unique within this game only."""
    punished: Holding | None
    ripped: bool
    """Whether the punished card is gone for good. Otherwise its star is now filled."""
    trophy: Holding
    signatures: tuple[Signature, ...]
    transfers: tuple[Transfer, ...]
