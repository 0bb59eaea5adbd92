"""Towers: write rooms, bid for them, build a tower of them and race up it."""

from typing import TYPE_CHECKING

from tablegames.engine import Game
from tablegames.engine.cards import CardKind

from . import content, ending, measures, moves, rules, sharing
from .bots import BOTS
from .cards import Room, describe
from .setup import TowersSetup
from .state import Result, Step, Tower
from .view import TowersView, view

if TYPE_CHECKING:
    from tablegames.storage.store import Store

ROOM = CardKind("room", "room", Room, content.rooms)


def _renew(store: "Store", setup: TowersSetup) -> TowersSetup:
    # A game that nobody stores should not have to load the database.
    from tablegames.cards.renewing import still_in_play

    return sharing.with_rooms(setup, still_in_play(store, ROOM, setup.rooms))


GAME: Game[TowersSetup, Tower, TowersView] = Game(
    name="towers",
    title="Towers",
    seats=range(2, 6),
    usual_seats=4,
    setup=TowersSetup,
    moves=moves.MOVES,
    start=rules.start,
    waiting_for=rules.waiting_for,
    chance=rules.chance,
    apply=rules.apply,
    view=view,
    result=ending.result,
    winners=ending.winners,
    bots=BOTS,
    reveals=rules.reveals,
    renew=_renew,
    cards=(ROOM,),
    measures=measures.MEASURES,
    endings=measures.ENDINGS,
    scores=measures.scores,
    turn_order=measures.turn_order,
)

__all__ = [
    "GAME",
    "ROOM",
    "Result",
    "Room",
    "Step",
    "Tower",
    "TowersSetup",
    "TowersView",
    "describe",
    "moves",
]
