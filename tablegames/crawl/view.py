"""What a seat may see: everything but other players' hands and unopened bids."""

from functools import lru_cache

from tablegames.engine import SeatId, Value
from tablegames.mechanics import auction
from tablegames.mechanics.auction import AuctionView
from tablegames.mechanics.chronicle import Line

from . import challenge, dungeon, records, turn
from .cards import Hero, Location
from .challenge import Stakes
from .records import Deed
from .setup import CrawlSetup
from .state import (
    BID,
    HEROES,
    PLACE,
    WALK,
    Attempt,
    Crawl,
    Odds,
    Player,
    Purchase,
    Result,
    Square,
    Step,
    Tile,
)

_USUAL = CrawlSetup(())


class PlayerView(Value):
    hero: Hero | None
    health: int
    menace: int
    gold: int
    score: int
    """Gold, with what unspent menace is worth at the end."""
    square: Square
    out: bool
    cards: int


class Held(Value):
    """A location in the viewer's hand, with the active hero's odds against it."""

    card: Location
    odds: Odds | None


class Route(Value):
    """A legal walk. `card` and `odds` are None if it ends in no challenge."""

    square: Square
    path: tuple[Square, ...]
    card: Location | None
    odds: Odds | None
    loss: int
    """The health lost, the dark's share included, unless the walk clears a location."""
    deadly: bool


class CrawlView(Value):
    seat: SeatId
    step: Step
    sharing: str
    budgets: bool
    round: int
    threat: int
    most_health: int
    active: SeatId
    asked: tuple[SeatId, ...]
    players: dict[SeatId, PlayerView]
    tiles: tuple[Tile, ...]
    unplaced: int
    hand: tuple[Held, ...]
    auction: AuctionView | None
    lot: Hero | Location | None
    """The card on the block. None in the bids to place."""
    to_come: tuple[Hero | Location, ...]
    purchases: tuple[Purchase, ...]
    """Every card auctioned so far. Empty with a shuffle, which keeps hands secret."""
    sites: tuple[Square, ...]
    """Where any location in the placer's hand may go, while one is being placed."""
    walks: tuple[Route, ...]
    rest_change: int
    """What resting would do to the active hero's health, after the dark."""
    attempt: Attempt | None
    """The challenge under way or just rolled, until the next turn's bids or placing."""
    chronicle: tuple[Line, ...]
    result: Result | None
    deeds: tuple[Deed, ...]
    stakes: Stakes = challenge.stakes(_USUAL)
    menace_per_gold: int = _USUAL.menace_per_gold
    heal: int = _USUAL.heal


def view(crawl: Crawl, seat: SeatId) -> CrawlView:
    setup, step, threat, rate = crawl.setup, crawl.step, crawl.threat, crawl.setup.menace_per_gold
    active, me = crawl.players.get(crawl.active), crawl.players.get(seat)
    sale = auction.view(crawl.auction, seat) if crawl.auction else None
    asked = sale.to_bid if sale else crawl.asked
    players = {each: _seen(player, rate) for each, player in crawl.players.items()}
    unplaced = len(crawl.locations) - len(crawl.tiles)
    hero = active.hero if active else None
    hand = tuple([_held(card, hero, setup.dice) for card in me.hand]) if me else ()
    lot, to_come = _lots(crawl, sale) if sale and step is not BID else (None, ())
    purchases = crawl.purchases if setup.sharing == "auction" else ()
    sites = turn.sites(crawl) if step is PLACE else ()
    walks = _routes(crawl) if step is WALK else ()
    rest_change = turn.gain_from_rest(setup, active) - threat if active else 0
    deeds = records.deeds(crawl) if crawl.result else ()
    stakes = Stakes(setup.dice, setup.keepers_share, setup.gold_per_damage)
    # By position: Python passes this many keywords through a dict, at three times the cost.
    return CrawlView(
        seat,
        step,
        setup.sharing,
        setup.budgets,
        crawl.round,
        threat,
        setup.health,
        crawl.active,
        asked,
        players,
        crawl.tiles,
        unplaced,
        hand,
        sale,
        lot,
        to_come,
        purchases,
        sites,
        walks,
        rest_change,
        crawl.attempt,
        crawl.chronicle,
        crawl.result,
        deeds,
        stakes,
        rate,
        setup.heal,
    )


@lru_cache(maxsize=64)
def _seen(p: Player, menace_per_gold: int) -> PlayerView:
    score = p.score(menace_per_gold)
    return PlayerView(p.hero, p.health, p.menace, p.gold, score, p.square, p.out, len(p.hand))


@lru_cache(maxsize=1024)
def _held(card: Location, hero: Hero | None, dice: int) -> Held:
    return Held(card, challenge.odds(hero, card, dice) if hero else None)


def _lots(
    crawl: Crawl, sale: AuctionView
) -> tuple[Hero | Location | None, tuple[Hero | Location, ...]]:
    """The card on the block, and those to come."""
    cards = crawl.heroes if crawl.step is HEROES else crawl.locations
    return cards[sale.lot] if sale.lot else None, tuple(map(cards.__getitem__, sale.to_come))


def _routes(crawl: Crawl) -> tuple[Route, ...]:
    setup, player, hero, threat = crawl.setup, crawl.players[crawl.active], crawl.hero, crawl.threat
    uncleared = {tile.square: tile.card for tile in crawl.tiles if not tile.cleared_by}
    routes = []
    for square, path in dungeon.walks(setup, crawl.tiles, player.square).items():
        card = uncleared.get(square)
        odds = _held(card, hero, setup.dice).odds if card else None
        loss = threat + card.damage if card else threat
        routes.append(Route(square, path, card, odds, loss, loss >= player.health))
    return tuple(routes)
