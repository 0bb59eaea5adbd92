"""Everything that can be done in a game. Cards are named by their ids."""

from typing import Annotated

from msgspec import Meta

from tablegames.engine import Call, Chance, Move, SeatId
from tablegames.mechanics.manual import Adjust, Applied

from .cards import DubiousCard
from .state import Zone

Id = Annotated[str, Meta(max_length=40)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=50)]

COUNTERS = {"vp": "VP", "mana": "mana"}
"""What `Adjust` can change, and what each is called."""


class Deal(Chance):
    """The first player, each seat's starter cards, and a trophy if one is needed (D3, D6)."""

    first: SeatId
    starters: dict[SeatId, Ids]
    trophy: Id = ""


class ChooseDeck(Move):
    """A deck of a player's own signed cards, chosen in secret (D6)."""

    cards: Ids = ()


class PlayCard(Move):
    """From hand to a field: the player's own, unless `onto` names another (D13)."""

    card: Id
    onto: SeatId = ""


class Use(Move):
    """Activate an ability, numbered from 0 as in `cards.abilities_of` (D11)."""

    card: Id
    ability: int = 0
    target: Id = ""


class Aim(Move):
    """Choose the target of an effect that has just triggered."""

    target: Id


class Buy(Move):
    """One VP (D8)."""


class Pass(Move):
    """Decline to respond, or to use an ability on another's turn."""


class EndMain(Move):
    """Finish the main phase."""


class Draw(Move):
    """From the discard pile to the hand (D8)."""

    card: Id


class EndTurn(Move):
    """The last phase: raise the mana cap, or leave it (D8)."""

    raise_cap: bool = False


class Tap(Move):
    """By hand (D18)."""

    card: Id


class Untap(Move):
    """By hand (D18)."""

    card: Id


class MoveCard(Move):
    """By hand: to its owner's hand or discard pile, or to a field, its owner's unless told."""

    card: Id
    to: Zone
    onto: SeatId = ""


class Settle(Call):
    """The facilitator settles a dispute with a manual move, at any time in play (D18)."""

    move: Adjust | Tap | Untap | MoveCard | Applied


class Strike(Call):
    """The facilitator takes an effect out of the chain: one that breaks D4, say."""

    link: int


class ThrowOut(Call):
    """D14."""

    player: SeatId


class DealIn(Call):
    """In a playtest game, the prototype of somebody who has sat down late (D2)."""

    player: SeatId
    card: DubiousCard


class NameJudge(Chance):
    """A random loser (D15)."""

    judge: SeatId


class Punish(Move):
    """The Judge punishes a card, or names none to decline (D15)."""

    card: Id = ""


class Lots(Chance):
    """Random cards from the Judge's deck and from the Winner's (D17)."""

    cards: Ids


class Take(Move):
    """The Judge's pick (D17)."""

    card: Id


MOVES = (
    Deal, ChooseDeck, PlayCard, Use, Aim, Buy, Pass, EndMain, Draw, EndTurn,
    Adjust, Tap, Untap, MoveCard, Applied, Settle, Strike, ThrowOut, DealIn,
    NameJudge, Punish, Lots, Take,
)  # fmt: skip
