"""Which cards a game uses: the players' own, topped up from the ready-made sets (X1)."""

from collections.abc import Sequence
from functools import cache
from random import Random

from msgspec.structs import replace

from tablegames.engine import require
from tablegames.engine.cards import CardT

from . import content
from .cards import GOLD_DISCOUNT, SKILL_BUDGET, Hero, Location, check_budget, check_location
from .moves import Draw
from .state import Crawl, CrawlSetup, Player

WRITTEN = "written-in-play-"


def start(setup: CrawlSetup) -> Crawl:
    for location in setup.locations:
        check_location(location)
    for cards in (setup.heroes, setup.locations):
        require(len({card.id for card in cards}) == len(cards), "A card is in twice.", "X1")
        for card in cards:
            require(not card.id.startswith(WRITTEN), f"“{card.title}” needs another id.", "X1")
            if setup.budgets:
                check_budget(card)
    require(set(setup.writers.values()) <= set(setup.seats), "A writer must have a seat.", "C8")
    return Crawl(setup, dict.fromkeys(setup.seats, Player()), writers=setup.writers)


@cache
def _ready_made(budgets: bool) -> tuple[tuple[Hero, ...], tuple[Location, ...]]:
    heroes, locations = content.heroes(), content.locations()
    if not budgets:
        return heroes, locations
    return (
        tuple(hero for hero in heroes if hero.total == SKILL_BUDGET),
        tuple(replace(card, gold=card.difficulty - GOLD_DISCOUNT) for card in locations),
    )


def draw(setup: CrawlSetup, rng: Random) -> Draw:
    heroes, locations = _ready_made(setup.budgets)
    players = len(setup.seats)
    return Draw(
        _pick(setup.heroes, heroes, players, rng),
        _pick(setup.locations, locations, players * setup.locations_each, rng),
    )


def lay_out(crawl: Crawl, drawn: Draw) -> Crawl:
    setup = crawl.setup
    heroes, locations = _ready_made(setup.budgets)
    players = len(setup.seats)
    return replace(
        crawl,
        heroes=_find(drawn.heroes, (*heroes, *setup.heroes), players),
        locations=_find(
            drawn.locations, (*locations, *setup.locations), players * setup.locations_each
        ),
    )


def _pick(own: Sequence[CardT], spare: Sequence[CardT], count: int, rng: Random) -> tuple[str, ...]:
    ids = rng.sample([card.id for card in own], min(count, len(own)))
    return (*ids, *rng.sample([card.id for card in spare if card.id not in ids], count - len(ids)))


def _find(ids: tuple[str, ...], cards: Sequence[CardT], count: int) -> dict[str, CardT]:
    known = {card.id: card for card in cards}
    found = {id: known[id] for id in ids if id in known}
    require(len(found) == len(ids) == count, "That is not a draw from this game's cards.", "X1")
    return found
