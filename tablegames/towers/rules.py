"""Whom the game waits for, the order of play and the ending (T3, T6)."""

from collections.abc import Mapping
from random import Random
from typing import Literal

from msgspec.structs import replace

from tablegames.engine import Chance, Dice, Move, Refusal, SeatId, Waiting, require, roll
from tablegames.mechanics import auction
from tablegames.mechanics.manual import Adjust, Applied

from . import climbing, sharing
from .moves import Build, Go, Lots, Stock, Stop, Write
from .state import MOVES_A_TURN, WRITES_EACH, Climber, Result, Step, Tower, TowersSetup

STEPS: Mapping[Step, tuple[str, str]] = {
    Step.STOCK: ("Choosing the rooms", "X1"),
    Step.AUCTION: ("Sharing out the rooms", "X2"),
    Step.ORDER: ("Drawing lots", "T3"),
    Step.BUILD: ("Building", "T3"),
    Step.MOVE: ("Moving", "T3"),
    Step.CLIMB: ("Climbing", "T4"),
    Step.SHOVE: ("Shoving", "T5"),
    Step.MANUAL: ("Free text", "X4"),
    Step.WRITE: ("Writing rooms", "X1"),
    Step.OVER: ("Game over", "T6"),
}
"""Each step's name, and the clause that governs it."""


def start(setup: TowersSetup) -> Tower:
    ids = {room.id for room in setup.rooms}
    require(len(ids) == len(setup.rooms), "The same room cannot be in a game twice.", "X1")
    require(
        set(setup.writers) <= ids and set(setup.writers.values()) <= set(setup.seats),
        "A writer must be at the table, and their room in the game.",
        "X1",
    )
    return Tower(setup, {seat: Climber(seat) for seat in setup.seats}, setup.writers)


def waiting_for(tower: Tower) -> Waiting:
    if tower.auction:
        return auction.waiting_for(tower.auction, "New rooms" if tower.round else "Rooms")
    step, name = tower.step, STEPS[tower.step][0]
    if step in (Step.STOCK, Step.ORDER, Step.OVER):
        return Waiting(name, chance=step is not Step.OVER)
    name = f"Round {tower.round}: {name}"
    if step is Step.WRITE:
        return Waiting(name, tower.to_write, together=name)
    if step in (Step.CLIMB, Step.SHOVE):
        return Waiting(name, chance=True, dice=_dice_needed(tower))
    seat = tower.order[tower.turn]
    also = tuple(other for other in tower.order if other != seat) if step is Step.MANUAL else ()
    return Waiting(name, (seat,), also)


def chance(tower: Tower, rng: Random) -> Chance:
    if tower.auction:
        return sharing.chance(tower, tower.auction, rng)
    if tower.step is Step.STOCK:
        return sharing.draw_stock(tower, rng)
    if tower.step is Step.ORDER:
        return Lots(tuple(rng.sample(tower.setup.seats, len(tower.climbers))))
    return roll(_dice_needed(tower), rng)


def apply(tower: Tower, seat: SeatId, move: Move) -> Tower:
    if tower.auction:
        return _advance(sharing.apply(tower, tower.auction, seat, move))
    match tower.step, move:
        case Step.MOVE, Go() as go:
            tower = climbing.go(tower, go)
        case Step.MOVE, Stop():
            tower = replace(tower, moves_left=0)
        case Step.BUILD, Build() as build:
            tower = climbing.build(tower, build)
        case Step.CLIMB, Dice(faces):
            tower = climbing.climb(tower, faces[0])
        case Step.SHOVE, Dice(faces):
            tower = climbing.shove(tower, faces)
        case Step.ORDER, Lots(seats):
            require(sorted(seats) == sorted(tower.climbers), "Each seat draws one lot.", "T3")
            tower = _begin_round(tower, seats)
        case Step.STOCK, Stock(rooms):
            tower = sharing.stock(tower, rooms)
        case Step.MANUAL, Adjust() as adjust:
            tower = climbing.adjust(tower, seat, adjust)
        case Step.MANUAL, Applied():
            require(seat == tower.active.seat, "Whoever entered the room says when.", "X4")
            tower = replace(tower, step=Step.MOVE, reading=None)
        case Step.WRITE, Write(room):
            tower = _done_writing(sharing.write(tower, seat, room), seat)
        case Step.WRITE, Stop():
            tower = _done_writing(tower, seat)
        case _:
            name, clause = STEPS[tower.step]
            raise Refusal(f"That cannot be done now. The table is at: {name}.", clause)
    return _advance(tower)


def result(tower: Tower) -> Result:
    ranked = ranking(tower)
    best, second = (_standing(tower, seat) for seat in ranked[:2])
    tests: tuple[Literal["height", "stamina", "arrival"], ...] = ("height", "stamina", "arrival")
    apart = [test for test, a, b in zip(tests, best, second, strict=True) if a != b]
    return Result(
        winners=tuple(seat for seat in ranked if _standing(tower, seat) == best),
        ending="goal" if tower.reached else "rooms",
        decided_by=apart[0] if apart else "shared",
        ranking=ranked,
        floors={seat: climber.floor for seat, climber in tower.climbers.items()},
        stamina={seat: climber.stamina for seat, climber in tower.climbers.items()},
        rounds=tower.round,
    )


def winners(tower: Tower) -> tuple[SeatId, ...]:
    return result(tower).winners


def reveals(before: Tower, after: Tower) -> bool:
    """Bids have been opened, or a room has left a hand."""
    built = sum(map(len, before.columns)) != sum(map(len, after.columns))
    return built or auction.reveals(before.auction, after.auction)


def _dice_needed(tower: Tower) -> int:
    return 1 if tower.step is Step.CLIMB else 1 + len(climbing.rivals_here(tower))


def _advance(tower: Tower) -> Tower:
    """Play on until somebody has a choice, or chance is needed."""
    while True:
        if tower.step is Step.MOVE:
            if tower.moves_left and climbing.destinations(tower):
                return tower
            following = tower.turn + 1
            tower = _turn(tower, following) if following < len(tower.order) else _end_round(tower)
        elif tower.step is Step.BUILD:
            hand, columns = tower.active.hand, climbing.open_columns(tower)
            if len(hand) * len(columns) > 1:
                return tower
            if hand and columns:
                tower = climbing.build(tower, Build(hand[0].id, columns[0]))
            tower = replace(tower, step=Step.MOVE)
        elif tower.step is Step.ORDER and not _level(tower):
            tower = _begin_round(tower, tower.setup.seats)
        else:
            return tower


def _level(tower: Tower) -> bool:
    return len({climber.floor for climber in tower.climbers.values()}) < len(tower.climbers)


def _can_build(tower: Tower) -> bool:
    return any(each.hand for each in tower.climbers.values()) and bool(climbing.open_columns(tower))


def _begin_round(tower: Tower, lots: tuple[SeatId, ...]) -> Tower:
    """The highest piece goes first, and the lots part those that are level (T3)."""
    order = tuple(sorted(lots, key=lambda seat: -tower.climbers[seat].floor))
    number = tower.round + 1
    last = 0 if _can_build(tower) else number
    return _turn(replace(tower, round=number, last_round=last, order=order), 0)


def _turn(tower: Tower, turn: int) -> Tower:
    return replace(tower, step=Step.BUILD, turn=turn, moves_left=MOVES_A_TURN)


def _end_round(tower: Tower) -> Tower:
    """The game ends with the goal reached, or a round after the last room (T6)."""
    if tower.reached or tower.last_round:
        return replace(tower, step=Step.OVER)
    if tower.setup.writing and climbing.open_columns(tower):
        writers = tuple(seat for seat, each in tower.climbers.items() if each.writes < WRITES_EACH)
        if writers:
            return replace(tower, step=Step.WRITE, to_write=writers)
    return replace(tower, step=Step.ORDER)


def _done_writing(tower: Tower, seat: SeatId) -> Tower:
    tower = replace(tower, to_write=tuple(other for other in tower.to_write if other != seat))
    if tower.to_write:
        return tower
    if not tower.written:
        return replace(tower, step=Step.ORDER)
    lowest_first = tuple(reversed(ranking(tower)))
    return sharing.offer(replace(tower, written=()), tower.written, lowest_first, share=1)


def _standing(tower: Tower, seat: SeatId) -> tuple[int, int, int]:
    """Height, then stamina, then who got there first (T6). The least is the best."""
    climber = tower.climbers[seat]
    return -climber.floor, -climber.stamina, climber.arrived


def ranking(tower: Tower) -> tuple[SeatId, ...]:
    return tuple(sorted(tower.climbers, key=lambda seat: _standing(tower, seat)))
