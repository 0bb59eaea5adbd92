"""What a seat may see: everything but other players' hands and unopened bids."""

from tablegames.engine import SeatId, Value
from tablegames.mechanics import auction
from tablegames.mechanics.auction import AuctionView
from tablegames.mechanics.chronicle import Line

from . import challenge, dungeon, records, turn
from .cards import Hero, Location
from .challenge import Stakes
from .records import Deed
from .setup import CrawlSetup
from .state import Attempt, Crawl, Odds, Purchase, Result, Square, Step, Tile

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
    active, me = crawl.players.get(crawl.active), crawl.players.get(seat)
    hero = active.hero if active else None
    sale = auction.view(crawl.auction, seat) if crawl.auction else None
    setup, lots = crawl.setup, _lots(crawl, sale)
    return CrawlView(
        seat=seat,
        step=crawl.step,
        sharing=crawl.setup.sharing,
        budgets=crawl.setup.budgets,
        round=crawl.round,
        threat=crawl.threat,
        most_health=setup.health,
        active=crawl.active,
        asked=sale.to_bid if sale else crawl.asked,
        players={
            each: PlayerView(
                p.hero, p.health, p.menace, p.gold, crawl.score(p), p.square, p.out, len(p.hand)
            )
            for each, p in crawl.players.items()
        },
        tiles=crawl.tiles,
        unplaced=len(crawl.locations) - len(crawl.tiles),
        hand=tuple(
            [Held(c, challenge.odds(hero, c, setup.dice) if hero else None) for c in me.hand]
        )
        if me
        else (),
        auction=sale,
        lot=lots[0] if lots else None,
        to_come=lots[1:],
        purchases=crawl.purchases if crawl.setup.sharing == "auction" else (),
        sites=turn.sites(crawl) if crawl.step is Step.PLACE else (),
        walks=_routes(crawl) if crawl.step is Step.WALK else (),
        rest_change=min(setup.rest, setup.health - active.health) - crawl.threat if active else 0,
        attempt=crawl.attempt,
        chronicle=crawl.chronicle,
        result=crawl.result,
        deeds=records.deeds(crawl) if crawl.result else (),
        stakes=challenge.stakes(setup),
        menace_per_gold=setup.menace_per_gold,
        heal=setup.heal,
    )


def _lots(crawl: Crawl, sale: AuctionView | None) -> tuple[Hero | Location, ...]:
    if sale is None or sale.lot is None or crawl.step is Step.BID:
        return ()
    cards = crawl.heroes if crawl.step is Step.HEROES else crawl.locations
    return tuple([cards[id] for id in (sale.lot, *sale.to_come)])


def _routes(crawl: Crawl) -> tuple[Route, ...]:
    player, hero = crawl.players[crawl.active], crawl.hero
    uncleared = {tile.square: tile.card for tile in crawl.tiles if not tile.cleared_by}
    routes = []
    for square, path in dungeon.walks(crawl.setup, crawl.tiles, player.square).items():
        card = uncleared.get(square)
        odds = challenge.odds(hero, card, crawl.setup.dice) if card else None
        loss = crawl.threat + (card.damage if card else 0)
        routes.append(Route(square, path, card, odds, loss, loss >= player.health))
    return tuple(routes)
