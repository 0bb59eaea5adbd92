"""Which cards are in the game, and who gets them (X1 to X3, C2)."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from msgspec.structs import replace

from tablegames.engine import SeatId, require
from tablegames.engine.cards import CardT
from tablegames.mechanics import auction
from tablegames.mechanics.auction import Auction, Sale

from . import content, narration, records
from .cards import Budget, Hero, Location, check_location
from .moves import Draw
from .setup import CrawlSetup
from .state import Crawl

WRITTEN = "written-in-play-"
FULL_TABLE = 4
"""With fewer players, meeting the dark first is a handicap (C2)."""


def check_cards(setup: CrawlSetup) -> None:
    """X1: there are enough cards, and each is in once and, by option, on budget."""
    for location in setup.locations:
        check_location(location)
    for cards in (setup.heroes, setup.locations):
        require(len({card.id for card in cards}) == len(cards), "A card is in twice.", "X1")
        for card in cards:
            require(not card.id.startswith(WRITTEN), f"“{card.title}” needs another id.", "X1")
    if budget := setup.budget:
        budget.check(*setup.heroes, *setup.locations)
    there_are = len({card.id for card in (*setup.locations, *content.locations())})
    require(
        setup.locations_needed <= there_are,
        f"{len(setup.seats)} players with {setup.locations_each} locations each need "
        f"{setup.locations_needed}, and there are only {there_are}. Take fewer, or write more.",
        "C1",
    )


def with_cards(
    setup: CrawlSetup, heroes: Iterable[Hero], locations: Iterable[Location]
) -> CrawlSetup:
    """X1: the same game, with those of these cards that its budgets allow."""
    budget = setup.budget
    return replace(
        setup,
        heroes=tuple(card for card in heroes if not (budget and budget.fault(card))),
        locations=tuple(card for card in locations if not (budget and budget.fault(card))),
    )


@cache
def _ready_made(budget: Budget | None) -> tuple[tuple[Hero, ...], tuple[Location, ...]]:
    """X1: with budgets, the heroes who keep to the usual one, and all fitted to this one."""
    heroes, locations = content.heroes(), content.locations()
    if budget is None:
        return heroes, locations
    return (
        tuple(budget.fitted(hero) for hero in heroes if not Budget().fault(hero)),
        tuple(replace(card, gold=budget.gold_for(card)) for card in locations),
    )


def draw(setup: CrawlSetup, rng: Random) -> Draw:
    """X1: the players' own cards come first, and ready-made ones fill any gap."""
    heroes, locations = _ready_made(setup.budget)
    return Draw(
        _pick(setup.heroes, heroes, len(setup.seats), rng),
        _pick(setup.locations, locations, setup.locations_needed, rng),
    )


def lay_out(crawl: Crawl, drawn: Draw) -> Crawl:
    setup = crawl.setup
    heroes, locations = _ready_made(setup.budget)
    return replace(
        crawl,
        heroes=_find(drawn.heroes, (*heroes, *setup.heroes), len(setup.seats)),
        locations=_find(drawn.locations, (*locations, *setup.locations), setup.locations_needed),
    )


def hero_auction(crawl: Crawl) -> Auction:
    """C2: heroes are bid for in health, of which a bidder must keep some."""
    setup = crawl.setup
    purses = dict.fromkeys(crawl.players, max(0, setup.health - setup.health_kept))
    dealt = setup.sharing == "shuffle"
    return auction.start(crawl.heroes, purses, share=1, currency="health", dealt=dealt)


def location_auction(crawl: Crawl, lots: Iterable[str], share: int) -> Auction:
    """C2: locations are bid for in menace."""
    purses = {seat: player.menace for seat, player in crawl.players.items()}
    dealt = crawl.setup.sharing == "shuffle"
    return auction.start(lots, purses, share=share, currency="menace", dealt=dealt)


def buy_hero(crawl: Crawl, sale: Sale) -> Crawl:
    """X3: the buyer pays, and takes the lot."""
    hero, health = crawl.heroes[sale.lot], crawl.players[sale.buyer].health
    crawl = crawl.with_player(sale.buyer, hero=hero, health=health - sale.price)
    return narration.takes(records.purchase(crawl, sale, hero), sale, hero)


def buy_location(crawl: Crawl, sale: Sale) -> Crawl:
    """X3: the buyer pays, and adds the lot to their hand."""
    card, player = crawl.locations[sale.lot], crawl.players[sale.buyer]
    hand, menace = (*player.hand, card), player.menace - sale.price
    crawl = crawl.with_player(sale.buyer, hand=hand, menace=menace)
    return narration.takes(records.purchase(crawl, sale, card), sale, card)


def give_first_gold(crawl: Crawl) -> Crawl:
    return crawl.with_gold(crawl.setup.seats[0], first_gold(crawl.setup))


def first_gold(setup: CrawlSetup) -> int:
    """C2: the first player may start with some gold, and has more at a small table."""
    return setup.first_gold + setup.small_table_gold * max(0, FULL_TABLE - len(setup.seats))


def write(crawl: Crawl, seat: SeatId, card: Location) -> Crawl:
    """X1: a location written between rounds keeps to the same limits."""
    check_location(card)
    if budget := crawl.setup.budget:
        budget.check(card)
    card = replace(card, id=f"{WRITTEN}{len(crawl.locations)}")
    crawl = replace(
        crawl.with_player(seat, written=crawl.players[seat].written + 1),
        locations={**crawl.locations, card.id: card},
        writers={**crawl.writers, card.id: seat},
        fresh=(*crawl.fresh, card),
    )
    return narration.writes(crawl, seat)


def _pick(own: Sequence[CardT], spare: Sequence[CardT], count: int, rng: Random) -> tuple[str, ...]:
    ids = rng.sample([card.id for card in own], min(count, len(own)))
    return (*ids, *rng.sample([card.id for card in spare if card.id not in ids], count - len(ids)))


def _find(ids: tuple[str, ...], cards: Sequence[CardT], count: int) -> dict[str, CardT]:
    known = {card.id: card for card in cards}
    found = {id: known[id] for id in ids if id in known}
    require(len(found) == len(ids) == count, "That is not a draw from this game's cards.", "X1")
    return found
