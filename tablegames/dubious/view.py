"""What each seat may see. Hands are secret, from the facilitator too, until the ceremony."""

from tablegames.engine import Move, SeatId, Value

from .blocks import DubiousCard
from .state import Ceremony, InPlay, Line, Link, Phase, Signed, Step


class Option(Value):
    """One legal move. It reads as `label`, then the name of `player` if there is one."""

    move: Move
    label: str
    card: DubiousCard | None = None
    """The card that is played, used, drawn, punished or taken."""
    mana: int = 0
    player: SeatId = ""
    """The player aimed at, or the owner of the card or the effect aimed at."""


class PlayerView(Value):
    seat: SeatId
    symbol: str
    vp: int
    mana: int
    tokens: int
    hand_size: int
    discard: tuple[DubiousCard, ...]
    out: bool
    deck: tuple[Signed, ...] = ()
    """Shown from the ceremony on, with each star as it was before the punishment."""


class Stacked(Value):
    """A link of the chain. It reads as `words`, then the name of `player` if there is one."""

    link: Link
    words: str
    player: SeatId = ""


class DubiousView(Value):
    seat: SeatId
    step: Step
    asked: tuple[SeatId, ...]
    prompt: str
    """What those who are asked have to do, in a sentence."""
    round: int
    phase: Phase
    active: SeatId
    trophy: DubiousCard | None
    players: tuple[PlayerView, ...]
    field: tuple[InPlay, ...]
    """Every card in play. Each lies in front of its `host`."""
    stack: tuple[Stacked, ...]
    """The chain, newest first: the first resolves next. At `Step.MANUAL` it is the free text."""
    aiming: Link | None
    """At `Step.AIM`, the effect that needs a target."""
    chronicle: tuple[Line, ...]
    """The latest happenings, oldest first."""
    ceremony: Ceremony | None
    hand: tuple[DubiousCard, ...]
    collection: tuple[Signed, ...]
    """While this seat has yet to `ChooseDeck`, the cards that it chooses five from."""
    options: tuple[Option, ...]
    """This seat's legal moves, apart from `ChooseDeck` and those in `by_hand` and `Adjust`."""
    by_hand: tuple[Option, ...]
    """Legal taps, untaps and card moves. For the facilitator, each is wrapped in `Settle`."""
