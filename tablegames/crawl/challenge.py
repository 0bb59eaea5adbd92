"""A hero's try at a location: its odds, and who gains and loses by it (C5, C8, X4)."""

from functools import cache
from itertools import product

from msgspec.structs import replace

from tablegames.engine import Value, require

from . import narration, records
from .cards import Hero, Location
from .dungeon import tile_at
from .setup import CrawlSetup
from .state import ENTRANCE, Attempt, Crawl, Odds, Reckoning


class Stakes(Value):
    """The house rules that decide what a challenge is worth."""

    dice: int
    keepers_share: int
    gold_per_damage: int

    def keepers_cut(self, card: Location, cleared: bool) -> int:
        """C5: from the bank, a keeper earns a share of a rival's gold, or gold for their damage."""
        if cleared:
            return card.gold * self.keepers_share // 100
        return card.damage * self.gold_per_damage


def stakes(setup: CrawlSetup) -> Stakes:
    return Stakes(setup.dice, setup.keepers_share, setup.gold_per_damage)


def odds(hero: Hero, card: Location, dice: int) -> Odds:
    """C5: the dice and the skill that it tests must reach its difficulty."""
    return _odds_of(card.difficulty - hero.level(card.skill), dice)


def check_fair_fights(setup: CrawlSetup) -> None:
    require(
        setup.fair_from <= setup.fair_to,
        f"The easiest fair fight, {setup.fair_from}, is harder than the hardest, {setup.fair_to}.",
        "C8",
    )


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
        cut=stakes(crawl.setup).keepers_cut(attempt.card, attempt.cleared) if rival else 0,
        healing=_healing(crawl, attempt),
        applause=_applause(crawl.setup, attempt) if writer else 0,
    )


def _toll(crawl: Crawl, attempt: Attempt) -> int:
    """X4: each try at a toll costs a hero who has any gold."""
    gold = crawl.players[attempt.seat].gold
    return min(crawl.setup.toll, gold) if attempt.card.feature == "toll" else 0


def _healing(crawl: Crawl, attempt: Attempt) -> int:
    """X4: clearing a place that heals gives back health, up to the most."""
    heals = attempt.cleared and attempt.card.feature == "heal"
    lost = crawl.setup.health - crawl.players[attempt.seat].health
    return min(crawl.setup.heal, lost) if heals else 0


def _applause(setup: CrawlSetup, attempt: Attempt) -> int:
    """C8: a location's writer earns gold when it is cleared in a fair fight."""
    fair = setup.fair_from <= attempt.odds.need <= setup.fair_to
    return setup.applause if fair and attempt.cleared else 0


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
def _odds_of(need: int, dice: int) -> Odds:
    totals = [sum(faces) for faces in product(range(1, 7), repeat=dice)]
    return Odds(need, sum(total >= need for total in totals), len(totals))
