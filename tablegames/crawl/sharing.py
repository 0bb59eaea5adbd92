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
from .cards import GOLD_DISCOUNT, Hero, Location, check_budget, check_location, off_budget
from .moves import Draw
from .state import FIRST_GOLD, HEALTH, Crawl, CrawlSetup

WRITTEN = "written-in-play-"


def check_cards(setup: CrawlSetup) -> None:
    """X1: each card is in once and, by option, on budget."""
    for location in setup.locations:
        check_location(location)
    for cards in (setup.heroes, setup.locations):
        require(len({card.id for card in cards}) == len(cards), "A card is in twice.", "X1")
        for card in cards:
            require(not card.id.startswith(WRITTEN), f"“{card.title}” needs another id.", "X1")
    if setup.budgets:
        check_budget(*setup.heroes, *setup.locations)


def with_cards(
    setup: CrawlSetup, heroes: Iterable[Hero], locations: Iterable[Location]
) -> CrawlSetup:
    """X1: the same game, with those of these cards that its budgets allow."""
    return replace(
        setup,
        heroes=tuple(card for card in heroes if not (setup.budgets and off_budget(card))),
        locations=tuple(card for card in locations if not (setup.budgets and off_budget(card))),
    )


@cache
def _ready_made(budgets: bool) -> tuple[tuple[Hero, ...], tuple[Location, ...]]:
    heroes, locations = content.heroes(), content.locations()
    if not budgets:
        return heroes, locations
    return (
        tuple(hero for hero in heroes if not off_budget(hero)),
        tuple(replace(card, gold=card.difficulty - GOLD_DISCOUNT) for card in locations),
    )


def draw(setup: CrawlSetup, rng: Random) -> Draw:
    """X1: the players' own cards come first, and ready-made ones fill any gap."""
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


def hero_auction(crawl: Crawl) -> Auction:
    """C2: heroes are bid for in health, of which a bidder keeps at least 1."""
    purses = dict.fromkeys(crawl.players, HEALTH - 1)
    dealt = crawl.setup.sharing == "shuffle"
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
    """C2: at a small table, the first player starts with some gold."""
    return crawl.with_gold(crawl.setup.seats[0], FIRST_GOLD[len(crawl.players)])


def write(crawl: Crawl, seat: SeatId, card: Location) -> Crawl:
    """X1: a location written between rounds keeps to the same limits."""
    check_location(card)
    if crawl.setup.budgets:
        check_budget(card)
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
