"""A hero's try at a location: its odds, and who gains and loses by it (C5, C8, X4)."""

from functools import cache

from msgspec.structs import replace

from tablegames.engine import SeatId

from . import narration, records
from .cards import HEAL, TOLL, Hero, Location
from .dungeon import tile_at
from .state import APPLAUSE, APPLAUSE_NEEDS, ENTRANCE, HEALTH, Attempt, Crawl, Odds, Reckoning


def odds(hero: Hero, card: Location) -> Odds:
    """C5: two dice and the skill that it tests must reach its difficulty."""
    return _odds_of(card.difficulty - hero.level(card.skill))


def keepers_cut(card: Location, cleared: bool) -> int:
    """C5: from the bank, a keeper earns half the gold that a rival wins, or 1 for each damage."""
    return card.gold // 2 if cleared else card.damage


def roll(crawl: Crawl, faces: tuple[int, ...]) -> Crawl:
    assert crawl.attempt is not None
    attempt = replace(crawl.attempt, faces=faces)
    due = _reckon(crawl, attempt)
    crawl = _pay(replace(crawl, attempt=attempt), due)
    crawl = _clear(crawl, due) if attempt.cleared else _fail(crawl, attempt)
    return narration.challenge(records.challenge(crawl, due), due)


def _reckon(crawl: Crawl, attempt: Attempt) -> Reckoning:
    tile = tile_at(crawl.tiles, attempt.square)
    assert tile is not None
    rival, writer = tile.keeper != attempt.seat, crawl.writers.get(attempt.card.id, "")
    return Reckoning(
        attempt,
        tile.keeper,
        writer,
        toll=_toll(crawl, attempt) if rival else 0,
        cut=keepers_cut(attempt.card, attempt.cleared) if rival else 0,
        healing=_healing(crawl, attempt),
        applause=_applause(attempt, writer),
    )


def _toll(crawl: Crawl, attempt: Attempt) -> int:
    """X4: each try at a toll costs a hero who has any gold."""
    return min(TOLL, crawl.players[attempt.seat].gold) if attempt.card.feature == "toll" else 0


def _healing(crawl: Crawl, attempt: Attempt) -> int:
    """X4: clearing a place that heals gives back health, up to the most."""
    heals = attempt.cleared and attempt.card.feature == "heal"
    return min(HEAL, HEALTH - crawl.players[attempt.seat].health) if heals else 0


def _applause(attempt: Attempt, writer: SeatId) -> int:
    """C8: a location's writer earns gold when it is cleared in a fair fight."""
    return APPLAUSE if writer and attempt.cleared and attempt.odds.need in APPLAUSE_NEEDS else 0


def _pay(crawl: Crawl, due: Reckoning) -> Crawl:
    payments = (
        (due.attempt.seat, -due.toll),
        (due.keeper, due.toll + due.cut),
        (due.writer, due.applause),
    )
    for seat, gold in payments:
        if gold:
            crawl = crawl.with_gold(seat, gold)
    return crawl


def _clear(crawl: Crawl, due: Reckoning) -> Crawl:
    """C5: the hero takes its gold, and it stops nobody again."""
    seat, player = due.attempt.seat, crawl.players[due.attempt.seat]
    gold, health = player.gold + due.attempt.card.gold, player.health + due.healing
    crawl = crawl.with_player(seat, gold=gold, health=health)
    return crawl.with_tile(due.attempt.square, cleared_by=seat)


def _fail(crawl: Crawl, attempt: Attempt) -> Crawl:
    """C5: the hero takes its damage and steps back. X4: a collapse goes back to the entrance."""
    return crawl.with_player(
        attempt.seat,
        health=max(0, crawl.players[attempt.seat].health - attempt.card.damage),
        square=ENTRANCE if attempt.card.feature == "collapse" else attempt.back,
    )


@cache
def _odds_of(need: int) -> Odds:
    return Odds(need, sum(a + b >= need for a in range(1, 7) for b in range(1, 7)))
