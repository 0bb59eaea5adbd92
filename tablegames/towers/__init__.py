"""Towers: write rooms, bid for them, build a tower of them and race up it."""

from tablegames.engine import Game
from tablegames.engine.cards import CardKind

from . import moves, rules, sharing
from .bots import BOTS
from .content import ready_made
from .rooms import Room, describe
from .state import Outcome, Tower, TowersSetup
from .view import TowersView, view

KIND = CardKind("room", "room", Room, ready_made)

GAME: Game[TowersSetup, Tower, TowersView] = Game(
    name="towers",
    title="Towers",
    seats=range(2, 6),
    usual_seats=4,
    setup=TowersSetup,
    moves=moves.MOVES,
    start=sharing.start,
    waiting_for=rules.waiting_for,
    chance=rules.chance,
    apply=rules.apply,
    view=view,
    result=rules.result,
    bots=BOTS,
    reveals=rules.reveals,
    cards=(KIND,),
)

__all__ = ["GAME", "KIND", "Outcome", "Room", "Tower", "TowersSetup", "describe", "moves"]
