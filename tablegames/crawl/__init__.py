"""Dungeon Crawl: write heroes and locations, bid for them, and play the dungeon for your rivals."""

from typing import TYPE_CHECKING

from tablegames.engine import Game
from tablegames.engine.cards import CardKind

from . import content, measures, moves, rules, sharing
from .bots import BOTS
from .cards import FEATURES, Hero, Location, check_location
from .setup import CrawlSetup
from .state import Crawl, Result, Step
from .view import CrawlView, view

if TYPE_CHECKING:
    from tablegames.storage.store import Store

HERO = CardKind("hero", "hero", Hero, content.heroes)
LOCATION = CardKind("location", "location", Location, content.locations, check_location)


def _renew(store: "Store", setup: CrawlSetup) -> CrawlSetup:
    # A game that nobody stores should not have to load the database.
    from tablegames.cards.renewing import still_in_play

    heroes = still_in_play(store, HERO, setup.heroes)
    return sharing.with_cards(setup, heroes, still_in_play(store, LOCATION, setup.locations))


GAME: Game[CrawlSetup, Crawl, CrawlView] = Game(
    name="crawl",
    title="Dungeon Crawl",
    seats=range(2, 6),
    usual_seats=4,
    setup=CrawlSetup,
    moves=moves.MOVES,
    start=rules.start,
    waiting_for=rules.waiting_for,
    chance=rules.chance,
    apply=rules.apply,
    view=view,
    result=rules.result,
    winners=rules.winners,
    bots=BOTS,
    reveals=rules.reveals,
    renew=_renew,
    cards=(HERO, LOCATION),
    measures=measures.MEASURES,
    endings=measures.ENDINGS,
    scores=measures.scores,
)

__all__ = [
    "FEATURES",
    "GAME",
    "HERO",
    "LOCATION",
    "CrawlSetup",
    "CrawlView",
    "Hero",
    "Location",
    "Result",
    "Step",
    "moves",
]
