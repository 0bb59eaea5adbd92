"""Experiments with bots: is the game fair, and can an auction price a card?"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from msgspec import to_builtins
from msgspec.structs import replace

from tablegames.engine import SeatId, require, seat_ids
from tablegames.engine.shares import Share
from tablegames.engine.tournament import MAX_SEED, Bot, play_fast
from tablegames.engine.values import read_value

from . import GAME
from .bots import sensible
from .content import ready_made
from .judgement import worth
from .rooms import Room
from .rules import result
from .state import ROOMS_EACH, Tower, TowersSetup
from .view import TowersView

__all__ = ["IMPOSSIBLE", "MAX_GAMES", "OVERPOWERED", "against_sensible", "overpowered", "play"]

MAX_GAMES = 100_000
OVERPOWERED = Room("overpowered", "Luxury Lift", difficulty=2, feature="rest", amount=5)
IMPOSSIBLE = Room("impossible", "Sheer Glass", difficulty=7)


def _dice(games: int, seed: int) -> Iterator[Random]:
    require(
        type(games) is int and 1 <= games <= MAX_GAMES,
        f"An experiment is a whole number of games from 1 to {MAX_GAMES:,}.",
    )
    require(
        type(seed) is int and 0 <= seed <= MAX_SEED,
        f"A seed is a whole number from 0 to {MAX_SEED:,}.",
    )
    return (Random(f"{seed}/{number}") for number in range(games))


def _seats(players: int) -> tuple[SeatId, ...]:
    require(type(players) is int and players in GAME.seats, "Towers takes 2 to 5 players.", "X1")
    return seat_ids(players)


def play(setup: TowersSetup, rng: Random, others: Mapping[SeatId, Bot[TowersView]] = {}) -> Tower:
    """One game, with the sensible bot in every seat but `others`."""
    return play_fast(GAME, setup, {seat: others.get(seat, sensible) for seat in setup.seats}, rng)


def overpowered(
    card: Room = OVERPOWERED, games: int = 400, seed: int = 1, players: int = 4
) -> tuple[Share, Share]:
    """How often the card's holder wins when rooms are dealt, and when they are auctioned.

    Sensible bots play it among ready-made rooms. They cannot read its free text.
    """
    require(isinstance(card, Room), "This experiment needs a room card.")
    card = read_value(to_builtins(card), Room, "That room")
    auctioned = TowersSetup(_seats(players), rooms=(replace(card, text=""),))

    def holder_wins(setup: TowersSetup) -> Share:
        wins = 0
        for rng in _dice(games, seed):
            tower = play(setup, rng)
            holder = next(sale.buyer for sale in tower.sales if sale.lot == card.id)
            wins += holder in result(tower).winners
        return Share(wins, games)

    return holder_wins(replace(auctioned, sharing="shuffle")), holder_wins(auctioned)


def against_sensible(
    bot: Bot[TowersView], players: int, games: int, seed: int = 1, writes: Sequence[Room] = ()
) -> Share:
    """How often one player beats a table of sensible bots, taking each seat in turn.

    Given `writes`, it writes only copies of those rooms. The rest write rooms like the better
    half of the ready-made set.
    """
    seats, wins = _seats(players), 0
    for number, rng in enumerate(_dice(games, seed)):
        seat = seats[number % players]
        setup = _written(seats, seat, writes, rng) if writes else TowersSetup(seats)
        wins += seat in result(play(setup, rng, {seat: bot})).winners
    return Share(wins, games)


def _written(
    seats: tuple[SeatId, ...], odd: SeatId, writes: Sequence[Room], rng: Random
) -> TowersSetup:
    writers = seats * ROOMS_EACH[len(seats)]
    sound = sorted(ready_made(), key=worth)[len(ready_made()) // 2 :]
    rooms = [replace(rng.choice(sound), id=f"sound-{n}") for n in range(len(writers))]
    for count, place in enumerate(range(seats.index(odd), len(rooms), len(seats))):
        rooms[place] = replace(writes[count % len(writes)], id=f"copy-{count}")
    by_id = {room.id: seat for room, seat in zip(rooms, writers, strict=True)}
    return TowersSetup(seats, rooms=tuple(rooms), writers=by_id)
