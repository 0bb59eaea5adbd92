"""Dubious: The Card Making Game, in which the players make every card."""

from typing import TYPE_CHECKING

from tablegames.engine import Game

from . import measures, moves, rules
from .blocks import KIND
from .bots import BOTS
from .card_text import KEYWORDS, describe
from .cards import Ability, DubiousCard
from .content import SCHOOL_WORDS
from .setup import DubiousSetup, Entrant, Signed
from .state import Duel, Result
from .view import DubiousView, view

if TYPE_CHECKING:
    from tablegames.storage.store import Store


# Collections live in the database, which a game that nobody stores should not have to load.
def _keep(store: "Store", duel: Duel, playing: str) -> str:
    from .collection_changes import keep

    return keep(store, duel.setup, rules.result(duel), playing)


def _renew(store: "Store", setup: DubiousSetup) -> DubiousSetup:
    from .collection import renew

    return renew(store, setup)


GAME: Game[DubiousSetup, Duel, DubiousView] = Game(
    name="dubious",
    title="Dubious",
    seats=range(2, 6),
    usual_seats=4,
    setup=DubiousSetup,
    moves=moves.MOVES,
    start=rules.start,
    waiting_for=rules.waiting_for,
    chance=rules.chance,
    apply=rules.apply,
    view=view,
    result=rules.result,
    winners=rules.winners,
    measures=measures.MEASURES,
    endings=measures.ENDINGS,
    scores=measures.scores,
    turn_order=rules.turn_order,
    bots=BOTS,
    reveals=rules.reveals,
    keep=_keep,
    renew=_renew,
    cards=(KIND,),
    school_words=SCHOOL_WORDS,
)

__all__ = [
    "GAME",
    "KEYWORDS",
    "KIND",
    "Ability",
    "DubiousCard",
    "DubiousSetup",
    "Entrant",
    "Result",
    "Signed",
    "describe",
    "moves",
]
