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
from .cards import Room
from .judgement import worth
from .setup import TowersSetup
from .state import Tower

__all__ = ["IMPOSSIBLE", "OVERPOWERED", "TRIALS", "overpowered", "writing"]

OVERPOWERED = Room("overpowered", "Luxury Lift", difficulty=2, feature="rest", amount=5)
IMPOSSIBLE = Room("impossible", "Sheer Glass", difficulty=7)


def _holder(tower: Tower, card: str) -> SeatId:
    return next(sale.buyer for sale in tower.sales if sale.lot == card)


TRIALS = Trials(GAME, GAME.winners, _holder)


def overpowered(
    card: Room = OVERPOWERED, games: int = 400, seed: int = 1, players: int = 4
) -> HolderWins:
    """How often the card's holder wins, among ready-made rooms: dealt, and then auctioned."""
    require(isinstance(card, Room), "This experiment needs a room.")
    card = read_value(to_builtins(card), Room, "That room")
    return TRIALS.holder_wins(card.id, among_ready_made(card, players), games, seed)


def among_ready_made(card: Room, players: int) -> TowersSetup:
    return TowersSetup(TRIALS.seats(players), rooms=(replace(card, text=""),))


def writing(card: Room, players: int, games: int, seed: int = 1) -> Share:
    """How often a player wins who writes only this room.

    The rest write rooms like the better half of the ready-made set.
    """
    sound = sorted(content.rooms(), key=worth)[len(content.rooms()) // 2 :]

    def set_up(seats: Seats, odd: SeatId, rng: Random) -> TowersSetup:
        writers = seats * TowersSetup(seats).share
        usual = [rng.choice(sound) for _ in writers]
        rooms = tuple(
            replace(card if writer == odd else usual[number], id=f"room-{number}")
            for number, writer in enumerate(writers)
        )
        by_id = {room.id: writer for room, writer in zip(rooms, writers, strict=True)}
        return TowersSetup(seats, rooms=rooms, writers=by_id)

    return TRIALS.odd_one_wins(sensible, set_up, players, games, seed)
