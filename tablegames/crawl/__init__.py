"""Dungeon Crawl: write heroes and locations, bid for them, and play the dungeon for your rivals."""

from tablegames.engine import Game
from tablegames.engine.cards import CardKind

from . import content, moves, rules
from .bots import BOTS
from .cards import FEATURES, Hero, Location, check_location
from .state import Crawl, CrawlSetup, Result, Step
from .view import CrawlView, view

HERO = CardKind("hero", "hero", Hero, content.heroes)
LOCATION = CardKind("location", "location", Location, content.locations, check_location)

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
    cards=(HERO, LOCATION),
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
