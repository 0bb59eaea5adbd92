"""A hero's turn: C4 to C6, and free text (X4). The roll itself is in `challenge`."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require
from tablegames.mechanics import auction
from tablegames.mechanics.auction import Auction, Sale
from tablegames.mechanics.hands import take_from
from tablegames.mechanics.manual import Adjust

from . import challenge, dungeon, narration
from .moves import COUNTERS
from .setup import CrawlSetup
from .state import WALK, Attempt, Crawl, Player, Square, Tile


def bids_to_place(crawl: Crawl) -> Auction | None:
    """C4: the opponents who hold a location bid menace for the right to place one."""
    seat = crawl.active
    purses = {each: p.menace for each, p in crawl.players.items() if p.hand and each != seat}
    return auction.start(["place"], purses, share=1, currency="menace") if purses else None


def pay_to_place(crawl: Crawl, sale: Sale) -> Crawl:
    """C4: only the winner pays."""
    crawl = narration.wins_the_right(crawl, sale)
    return crawl.with_player(sale.buyer, menace=crawl.players[sale.buyer].menace - sale.price)


def sites(crawl: Crawl) -> tuple[Square, ...]:
    return dungeon.sites(crawl.setup, crawl.tiles, crawl.players[crawl.active].square)


def place(crawl: Crawl, seat: SeatId, card_id: str, square: Square) -> Crawl:
    """C4: a location goes where the hero could enter it, and whoever placed it is its keeper."""
    card, hand = take_from(crawl.players[seat].hand, card_id, "location", "C4")
    require(
        square in sites(crawl),
        "A location goes on an empty square that the hero could enter this turn or, "
        "if there is none, on one beside the map.",
        "C4",
    )
    tiles = (*crawl.tiles, Tile(square, card, seat))
    crawl = replace(crawl.with_player(seat, hand=hand), tiles=tiles, attempt=None)
    return narration.places(crawl, seat, card).asking(WALK, crawl.active)


def gain_from_rest(setup: CrawlSetup, player: Player) -> int:
    """C5: a hero who does not walk gets back some health, up to the most."""
    lost = setup.health - player.health
    return lost if lost < setup.rest else setup.rest


def rest(crawl: Crawl) -> Crawl:
    player = crawl.players[crawl.active]
    health = player.health + gain_from_rest(crawl.setup, player)
    return narration.rests(crawl.with_player(crawl.active, health=health))


def walk(crawl: Crawl, square: Square) -> Crawl:
    """C5: a few squares. An uncleared location ends the walk, and must be attempted."""
    seat, player = crawl.active, crawl.players[crawl.active]
    path = dungeon.walks(crawl.setup, crawl.tiles, player.square).get(square)
    if path is None:
        far = f"up to {crawl.setup.stride} squares" if crawl.setup.stride > 1 else "1 square"
        raise Refusal(f"A hero walks {far} of the map, and stops at an uncleared location.", "C5")
    crawl, tile = crawl.with_player(seat, square=square), dungeon.tile_at(crawl.tiles, square)
    if tile is None or tile.cleared_by:
        return narration.walks_on(crawl)
    odds = challenge.odds(crawl.hero, tile.card, crawl.setup.dice)
    return replace(crawl, attempt=Attempt(seat, tile.card, square, path[-2], odds))


def has_free_text(crawl: Crawl) -> bool:
    """X4: after a challenge, the table carries out the location's text and the hero's."""
    return bool(crawl.attempt and (crawl.attempt.card.text.strip() or crawl.hero.text.strip()))


def adjust(crawl: Crawl, move: Adjust) -> Crawl:
    """X4: free text may change a standing hero's numbers, within their ranges."""
    require(move.whose in crawl.standing, "That player has no hero in the game.", "X4")
    require(move.counter in COUNTERS, "Only health, gold and menace can be changed by hand.", "X4")
    value = getattr(crawl.players[move.whose], move.counter) + move.change
    require(value >= 0, f"Nobody can have less than 0 {move.counter}.", "X4")
    most = crawl.setup.health
    require(move.counter != "health" or value <= most, f"Health stops at {most}.", "X4")
    return narration.adjusted(crawl.with_player(move.whose, **{move.counter: value}), move)


def meet_the_dark(crawl: Crawl) -> Crawl:
    """C6: a hero who has cleared nothing this turn loses health equal to the threat."""
    health = crawl.players[crawl.active].health
    if not health or not crawl.threat or (crawl.attempt and crawl.attempt.cleared):
        return crawl
    crawl = crawl.with_player(crawl.active, health=max(0, health - crawl.threat))
    return narration.meets_the_dark(crawl)


def put_out_the_fallen(crawl: Crawl) -> Crawl:
    """C6: a hero at 0 health is out."""
    for seat, player in crawl.players.items():
        if not player.health and not player.out:
            crawl = narration.is_out(crawl.with_player(seat, out=True), seat)
    return crawl
