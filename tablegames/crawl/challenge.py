"""A hero's try at a location: its odds, and who gains and loses by it (C5, C8, X4)."""

from functools import cache

from msgspec.structs import replace

from .cards import HEAL, TOLL, Hero, Location
from .dungeon import tile_at
from .state import APPLAUSE, APPLAUSE_NEEDS, ENTRANCE, HEALTH, Attempt, Crawl, Odds, Tile


@cache
def _odds_of(need: int) -> Odds:
    return Odds(need, sum(a + b >= need for a in range(1, 7) for b in range(1, 7)))


def odds(hero: Hero, card: Location) -> Odds:
    return _odds_of(card.difficulty - hero.level(card.skill))


def keepers_cut(card: Location, cleared: bool) -> int:
    """What a rival's try earns the location's keeper, from the bank."""
    return card.gold // 2 if cleared else card.damage


def resolve(crawl: Crawl, attempt: Attempt) -> Crawl:
    seat, card, cleared = attempt.seat, attempt.card, attempt.cleared
    tile = tile_at(crawl.tiles, attempt.square)
    assert tile is not None
    crawl = crawl.with_player(seat, tries=crawl.players[seat].tries + 1)
    crawl, toll = _pay_toll(crawl, attempt, tile)
    crawl = _clear(crawl, attempt) if cleared else _fail(crawl, attempt)
    cut = keepers_cut(card, cleared) if tile.keeper != seat else 0
    if cut:
        crawl = crawl.with_gold(tile.keeper, cut)
        crawl = crawl.saying(tile.keeper, f"earns {cut} gold as its keeper")
    writer = crawl.writers.get(card.id)
    if writer and cleared and attempt.odds.need in APPLAUSE_NEEDS:
        crawl = crawl.with_gold(writer, APPLAUSE)
        crawl = crawl.saying(writer, f"earns {APPLAUSE} gold for writing a fair fight")
    tried = replace(
        tile,
        cleared_by=seat if cleared else "",
        tries=tile.tries + 1,
        harm=tile.harm + (0 if cleared else card.damage),
        earned=tile.earned + toll + cut,
    )
    tiles = tuple([tried if each is tile else each for each in crawl.tiles])
    return replace(crawl, tiles=tiles, attempt=attempt)


def _pay_toll(crawl: Crawl, attempt: Attempt, tile: Tile) -> tuple[Crawl, int]:
    seat = attempt.seat
    toll = min(TOLL, crawl.players[seat].gold)
    if tile.card.feature != "toll" or tile.keeper == seat or not toll:
        return crawl, 0
    crawl = crawl.with_gold(seat, -toll).with_gold(tile.keeper, toll)
    return crawl.saying(seat, f"pays a toll of {toll} gold"), toll


def _clear(crawl: Crawl, attempt: Attempt) -> Crawl:
    player, card = crawl.players[attempt.seat], attempt.card
    healed = min(HEAL, HEALTH - player.health) if card.feature == "heal" else 0
    crawl = crawl.with_player(
        attempt.seat,
        health=player.health + healed,
        gold=player.gold + card.gold,
        clears=player.clears + 1,
        loot=player.loot + card.gold,
    )
    prize = f"{card.gold} gold" + (f" and {healed} health" if healed else "")
    words = f"rolls {sum(attempt.faces)} and clears “{card.title}” for {prize}"
    return crawl.saying(attempt.seat, words)


def _fail(crawl: Crawl, attempt: Attempt) -> Crawl:
    card, falls = attempt.card, attempt.card.feature == "collapse"
    crawl = crawl.with_player(
        attempt.seat,
        health=max(0, crawl.players[attempt.seat].health - card.damage),
        square=ENTRANCE if falls else attempt.back,
    )
    words = f"rolls {sum(attempt.faces)} and takes {card.damage} damage at “{card.title}”"
    return crawl.saying(attempt.seat, words + (", tumbling to the entrance" if falls else ""))
