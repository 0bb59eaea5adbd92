"""A race up the tower from end to end: who is awaited, and which clause governs each move.

The clauses are in `sharing` (X1 to X3, T2), `building` (T1, T3), `climbing` (T4, T5, X4) and
`ending` (T6), and their order is in `rounds`. They leave words to `narration`, and counts to
`records`.
"""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from tablegames.engine import Chance, Dice, Move, SeatId, Waiting, require, roll
from tablegames.mechanics import auction
from tablegames.mechanics.manual import Adjust, Applied
from tablegames.mechanics.timetable import Timetable, When, table_is_at

from . import building, climbing, rounds, sharing
from .moves import Build, Go, Lots, Stock, Stop, Write
from .setup import TowersSetup
from .state import (
    AUCTION,
    BUILD,
    CLIMB,
    MANUAL,
    MOVE,
    ORDER,
    OVER,
    SHOVE,
    STOCK,
    WRITE,
    Climber,
    Step,
    Tower,
)

STEP_NAMES: Mapping[Step, str] = {
    STOCK: "Choosing the rooms",
    AUCTION: "Sharing out the rooms",
    ORDER: "Drawing lots",
    BUILD: "Building",
    MOVE: "Moving",
    CLIMB: "Climbing",
    SHOVE: "Shoving",
    MANUAL: "Free text",
    WRITE: "Writing rooms",
    OVER: "Game over",
}

_TIMETABLE = Timetable(
    When(Stock, {STOCK}, "X1"),
    When(auction.MOVES, {AUCTION}, "X3"),
    When(Lots, {ORDER}, "T3"),
    When(Build, {BUILD}, "T3"),
    When(Go, {MOVE}, "T3"),
    When(Stop, {MOVE, WRITE}, "T3"),
    When(Dice, {CLIMB, SHOVE}, "T4"),
    When((Adjust, Applied), {MANUAL}, "X4"),
    When(Write, {WRITE}, "X1"),
    meanwhile=table_is_at(STEP_NAMES),
)


def start(setup: TowersSetup) -> Tower:
    ids = {room.id for room in setup.rooms}
    require(len(ids) == len(setup.rooms), "The same room cannot be in a game twice.", "X1")
    require(
        set(setup.writers) <= ids and set(setup.writers.values()) <= set(setup.seats),
        "A writer must be at the table, and their room in the game.",
        "X1",
    )
    sharing.check_enough_rooms(setup)
    climbers = {seat: Climber(seat, stamina=setup.stamina) for seat in setup.seats}
    return Tower(setup, climbers, setup.writers, columns=((),) * setup.width)


def waiting_for(tower: Tower) -> Waiting:
    if tower.auction:
        return auction.waiting_for(tower.auction, "New rooms" if tower.round else "Rooms")
    step, name = tower.step, STEP_NAMES[tower.step]
    if step in (STOCK, ORDER, OVER):
        return Waiting(name, chance=step is not OVER)
    name = f"Round {tower.round}: {name}"
    if step is WRITE:
        return Waiting(name, tower.to_write, together=name)
    if step in (CLIMB, SHOVE):
        return Waiting(name, chance=True, dice=_dice_needed(tower), roller=tower.active.seat)
    seat = tower.order[tower.turn]
    if step is MANUAL:
        also = tuple(other for other in tower.order if other != seat)
        return Waiting(name, (seat,), also, by_hand=True)
    return Waiting(name, (seat,))


def chance(tower: Tower, rng: Random) -> Chance:
    if tower.auction:
        return sharing.chance(tower, tower.auction, rng)
    if tower.step is STOCK:
        return sharing.draw_stock(tower, rng)
    if tower.step is ORDER:
        return Lots(tuple(rng.sample(tower.setup.seats, len(tower.climbers))))
    return roll(_dice_needed(tower), rng)


def apply(tower: Tower, seat: SeatId, move: Move) -> Tower:
    _TIMETABLE.check(move, tower.step)
    return rounds.advance(_play(tower, seat, move))


def reveals(before: Tower, after: Tower) -> bool:
    """Bids have been opened, or a room has left a hand."""
    built = sum(map(len, before.columns)) != sum(map(len, after.columns))
    return built or auction.reveals(before.auction, after.auction)


def _dice_needed(tower: Tower) -> int:
    return 1 if tower.step is CLIMB else 1 + len(climbing.rivals_here(tower))


def _play(tower: Tower, seat: SeatId, move: Move) -> Tower:
    if tower.auction:
        return sharing.apply(tower, tower.auction, seat, move)
    match move:
        case Go():
            return climbing.go(tower, move)
        case Build():
            return building.build(tower, move)
        case Stop() if tower.step is MOVE:
            return replace(tower, moves_left=0)
        case Dice(faces) if tower.step is CLIMB:
            return climbing.roll(tower, faces[0])
        case Dice(faces):
            return climbing.shove(tower, faces)
        case Lots(seats):
            return rounds.draw_lots(tower, seats)
        case Stock(rooms):
            return sharing.stock(tower, rooms)
        case Adjust():
            return climbing.adjust(tower, seat, move)
        case Applied():
            return climbing.done_reading(tower, seat)
        case Write(room):
            tower = sharing.write(tower, seat, room)
    return rounds.done_writing(tower, seat)
