"""What each card went for, beside what it did. Nothing here changes how a game goes."""

from msgspec.structs import replace

from tablegames.engine import SeatId, Value
from tablegames.mechanics.auction import Sale

from .cards import Hero, Location
from .dungeon import tile_at
from .state import Crawl, Purchase, Reckoning


class Deed(Value):
    card: Hero | Location
    buyer: SeatId
    price: int
    currency: str
    tries: int
    clears: int
    gold: int
    """A hero's loot, or what a location earned its keeper."""
    words: str


def purchase(crawl: Crawl, sale: Sale, card: Hero | Location) -> Crawl:
    bought = Purchase(card, sale.buyer, sale.price, sale.bids)
    return replace(crawl, purchases=(*crawl.purchases, bought))


def challenge(crawl: Crawl, due: Reckoning) -> Crawl:
    attempt, cleared = due.attempt, due.attempt.cleared
    player, tile = crawl.players[attempt.seat], tile_at(crawl.tiles, attempt.square)
    assert tile is not None
    crawl = crawl.with_player(
        attempt.seat,
        tries=player.tries + 1,
        clears=player.clears + cleared,
        loot=player.loot + (attempt.card.gold if cleared else 0),
    )
    return crawl.with_tile(
        attempt.square,
        tries=tile.tries + 1,
        harm=tile.harm + (0 if cleared else attempt.card.damage),
        earned=tile.earned + due.toll + due.cut,
    )


def deeds(crawl: Crawl) -> tuple[Deed, ...]:
    return tuple(_deed(crawl, bought) for bought in crawl.purchases)


def _deed(crawl: Crawl, bought: Purchase) -> Deed:
    card, sold = bought.card, (bought.card, bought.buyer, bought.price)
    if isinstance(card, Hero):
        p = crawl.players[bought.buyer]
        words = f"Cleared {p.clears} of {p.tries} for {p.loot} gold" + (", and fell" * p.out)
        return Deed(*sold, "health", p.tries, p.clears, p.loot, words)
    tile = next((tile for tile in crawl.tiles if tile.card.id == card.id), None)
    if tile is None or not tile.tries:
        return Deed(*sold, "menace", 0, 0, 0, "Never tried" if tile else "Never placed")
    words = f"Dealt {tile.harm} damage and earned {tile.earned} gold"
    return Deed(*sold, "menace", tile.tries, int(bool(tile.cleared_by)), tile.earned, words)
