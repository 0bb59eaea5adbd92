"""Experiments between bots: is the game fair, and does an auction tame a strong card?"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from tablegames.engine import SeatId, require, seat_ids
from tablegames.engine.match import check_seat_count
from tablegames.engine.shares import Share
from tablegames.engine.tournament import MAX_GAMES, Bot, play_fast

from . import GAME, content
from .cards import Hero, Location
from .rules import result
from .sensible import sensible
from .state import Crawl, CrawlSetup
from .view import CrawlView

__all__ = ["CHAMPION", "EXTREMES", "LURE", "against_sensible", "games_of", "overpowered", "writing"]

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


def games_of(setup: CrawlSetup, games: int, seed: int = 1) -> Iterator[Crawl]:
    """Finished games between sensible bots."""
    require(
        type(games) is int and 1 <= games <= MAX_GAMES,
        f"An experiment is a whole number of games from 1 to {MAX_GAMES:,}.",
    )
    check_seat_count(GAME, len(setup.seats))
    bots = dict.fromkeys(setup.seats, sensible)
    return (play_fast(GAME, setup, bots, Random(f"{seed}/{number}")) for number in range(games))


def overpowered(
    card: Hero | Location = CHAMPION, games: int = 200, seed: int = 1, players: int = 4
) -> tuple[Share, Share]:
    """How often the card's holder wins when it is dealt, and when it is auctioned.

    The other cards are ready-made, and the bots sensible. A shared win counts as a win.
    """
    require(isinstance(card, Hero | Location), "The card must be a hero or a location.")
    setup = CrawlSetup(seat_ids(players))
    if isinstance(card, Hero):
        setup = replace(setup, heroes=(card,))
    else:
        setup = replace(setup, locations=(card,))

    def holder_wins(crawl: Crawl) -> bool:
        holder = next(bought.buyer for bought in crawl.purchases if bought.card == card)
        return holder in result(crawl).winners

    dealt, auctioned = (
        Share(sum(map(holder_wins, games_of(each, games, seed))), games)
        for each in (replace(setup, sharing="shuffle"), setup)
    )
    return dealt, auctioned


def against_sensible(bot: Bot[CrawlView], players: int, games: int, seed: int = 1) -> Share:
    """How often one bot wins at a table of sensible ones, taking each seat in turn."""
    return _wins(bot, lambda seats, seat, rng: CrawlSetup(seats), players, games, seed)


def writing(card: Location, players: int, games: int, seed: int = 1) -> Share:
    """How often a sensible player wins who writes only cards with these numbers.

    The others each write a random few of the ready-made locations.
    """

    def set_up(seats: tuple[SeatId, ...], writer: SeatId, rng: Random) -> CrawlSetup:
        authors = seats * CrawlSetup(seats).locations_each
        written: Sequence[Location] = [
            replace(card, id=usual.id, skill=usual.skill) if author == writer else usual
            for author, usual in zip(
                authors, rng.sample(content.locations(), len(authors)), strict=True
            )
        ]
        writers = {each.id: author for each, author in zip(written, authors, strict=True)}
        return CrawlSetup(seats, locations=tuple(written), writers=writers)

    return _wins(sensible, set_up, players, games, seed)


def _wins(
    bot: Bot[CrawlView],
    set_up: Callable[[tuple[SeatId, ...], SeatId, Random], CrawlSetup],
    players: int,
    games: int,
    seed: int,
) -> Share:
    seats, wins = seat_ids(players), 0
    for number in range(games):
        seat, rng = seats[number % players], Random(f"{seed}/{number}")
        bots = {each: bot if each == seat else sensible for each in seats}
        wins += seat in result(play_fast(GAME, set_up(seats, seat, rng), bots, rng)).winners
    return Share(wins, games)
