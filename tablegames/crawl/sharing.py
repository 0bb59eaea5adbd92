"""Which cards are in the game, and who gets them (X1 to X3, C2)."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from msgspec.structs import replace

from tablegames.engine import SeatId, require
from tablegames.engine.cards import CardT
from tablegames.mechanics import auction
from tablegames.mechanics.auction import Auction, Sale

from . import content
from .cards import GOLD_DISCOUNT, SKILL_BUDGET, Hero, Location, check_budget, check_location
from .moves import Draw
from .state import HEALTH, Crawl, CrawlSetup, Purchase, Step

WRITTEN = "written-in-play-"


def check_cards(setup: CrawlSetup) -> None:
    for location in setup.locations:
        check_location(location)
    for cards in (setup.heroes, setup.locations):
        require(len({card.id for card in cards}) == len(cards), "A card is in twice.", "X1")
        for card in cards:
            require(not card.id.startswith(WRITTEN), f"“{card.title}” needs another id.", "X1")
            if setup.budgets:
                check_budget(card)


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


def hero_auction(crawl: Crawl) -> Auction:
    """Heroes are bid for in health, of which a bidder keeps at least 1 (C2)."""
    purses = dict.fromkeys(crawl.players, HEALTH - 1)
    dealt = crawl.setup.sharing == "shuffle"
    return auction.start(crawl.heroes, purses, share=1, currency="health", dealt=dealt)


def location_auction(crawl: Crawl, lots: Iterable[str], share: int) -> Auction:
    """Locations are bid for in menace (C2)."""
    purses = {seat: player.menace for seat, player in crawl.players.items()}
    dealt = crawl.setup.sharing == "shuffle"
    return auction.start(lots, purses, share=share, currency="menace", dealt=dealt)


def hand_over(crawl: Crawl, sale: Sale) -> Crawl:
    """The buyer pays, and takes the lot (X3)."""
    seat, player = sale.buyer, crawl.players[sale.buyer]
    if crawl.step is Step.BID:
        crawl = crawl.with_player(seat, menace=player.menace - sale.price)
        words = f"wins the right to place, for {sale.price} menace"
        return crawl.afresh().saying(seat, words) if sale.bids else crawl
    if crawl.step is Step.HEROES:
        hero = crawl.heroes[sale.lot]
        crawl = crawl.with_player(seat, hero=hero, health=player.health - sale.price)
        bought, price = Purchase(hero, seat, sale.price, sale.bids), f"{sale.price} health"
    else:
        card = crawl.locations[sale.lot]
        crawl = crawl.with_player(
            seat, hand=(*player.hand, card), menace=player.menace - sale.price
        )
        bought, price = Purchase(card, seat, sale.price, sale.bids), f"{sale.price} menace"
    crawl = replace(crawl, purchases=(*crawl.purchases, bought))
    if crawl.setup.sharing == "shuffle":
        return crawl
    return crawl.afresh().saying(seat, f"takes “{bought.card.title}” for {price}")


def write(crawl: Crawl, seat: SeatId, card: Location) -> Crawl:
    """A location written between rounds (X1)."""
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
    return crawl.saying(seat, "writes a new location")


def _pick(own: Sequence[CardT], spare: Sequence[CardT], count: int, rng: Random) -> tuple[str, ...]:
    ids = rng.sample([card.id for card in own], min(count, len(own)))
    return (*ids, *rng.sample([card.id for card in spare if card.id not in ids], count - len(ids)))


def _find(ids: tuple[str, ...], cards: Sequence[CardT], count: int) -> dict[str, CardT]:
    known = {card.id: card for card in cards}
    found = {id: known[id] for id in ids if id in known}
    require(len(found) == len(ids) == count, "That is not a draw from this game's cards.", "X1")
    return found
