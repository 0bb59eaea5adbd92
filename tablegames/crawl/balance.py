"""Experiments with bots: is the game fair, and does an auction tame a strong card?"""

from random import Random

from msgspec import to_builtins
from msgspec.structs import replace

from tablegames.engine import SeatId, require
from tablegames.engine.values import read_value
from tablegames.simulation.holder_wins import HolderWins
from tablegames.simulation.shares import Share
from tablegames.simulation.trials import Seats, Trials

from . import GAME, content
from .bots import sensible
from .cards import Hero, Location
from .setup import CrawlSetup
from .state import Crawl

__all__ = ["CHAMPION", "EXTREMES", "LURE", "TRIALS", "overpowered", "writing"]

CHAMPION = Hero("champion", "The Champion", might=5, wits=5, agility=5)
LURE = Location("lure", "The Lure", difficulty=11, damage=6, gold=9)
"""Rich enough to tempt any hero, and hard enough to keep paying its keeper."""

EXTREMES = {
    name: Location(name, name.title(), difficulty=difficulty, damage=damage, gold=gold)
    for name, difficulty, damage, gold in (
        ("impossible", 14, 6, 0),
        ("jackpot", 14, 6, 9),
        ("giveaway", 6, 1, 9),
        ("pointless", 6, 1, 0),
    )
}


def _holder(crawl: Crawl, card: str) -> SeatId:
    return next(bought.buyer for bought in crawl.purchases if bought.card.id == card)


TRIALS = Trials(GAME, GAME.winners, _holder)


def overpowered(
    card: Hero | Location = CHAMPION, games: int = 400, seed: int = 1, players: int = 4
) -> HolderWins:
    """How often the card's holder wins, among ready-made cards: dealt, and then auctioned."""
    require(isinstance(card, Hero | Location), "This experiment needs a hero or a location.")
    card = read_value(to_builtins(card), type(card), "That card")
    return TRIALS.holder_wins(card.id, among_ready_made(card, players), games, seed)


def among_ready_made(card: Hero | Location, players: int) -> CrawlSetup:
    seats = TRIALS.seats(players)
    if isinstance(card, Hero):
        return CrawlSetup(seats, heroes=(card,))
    return CrawlSetup(seats, locations=(card,))


def writing(card: Location, players: int, games: int, seed: int = 1) -> Share:
    """How often a player wins who writes only these numbers. The rest write ready-made cards."""

    def set_up(seats: Seats, odd: SeatId, rng: Random) -> CrawlSetup:
        writers = seats * CrawlSetup(seats).locations_each
        usual = rng.sample(content.locations(), len(writers))
        cards = tuple(
            replace(card, id=each.id, skill=each.skill) if writer == odd else each
            for writer, each in zip(writers, usual, strict=True)
        )
        by_id = {each.id: writer for each, writer in zip(cards, writers, strict=True)}
        return CrawlSetup(seats, locations=cards, writers=by_id)

    return TRIALS.odd_one_wins(sensible, set_up, players, games, seed)
