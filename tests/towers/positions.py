"""Towers set out by hand."""

from msgspec.structs import replace

from tablegames.engine import CHANCE, Dice, seat_ids
from tablegames.mechanics.auction import Shuffle
from tablegames.towers import GAME, Room, TowersSetup
from tablegames.towers.moves import Stock
from tablegames.towers.state import Built, Step, with_built, with_climber

SPARE = (Room("a", "A"), Room("b", "B"))


def room(difficulty=4, **fields):
    return Room("room", "Room", difficulty=difficulty, **fields)


def position(
    *columns, builder="s1", step=Step.MOVE, players=2, writing=False, rules=None, **climbers
):
    """It is s1's turn in round 1, and s2 has rooms to build unless told otherwise."""
    seats = seat_ids(players)
    tower = GAME.start(TowersSetup(seats, writing=writing, **rules or {}))
    tower = replace(tower, step=step, round=1, order=seats, moves_left=tower.setup.moves_a_turn)
    for column, rooms in enumerate(columns):
        for floor, each in enumerate(rooms, 1):
            tower = with_built(tower, Built(each, builder, column, floor))
    for seat, fields in ({"s2": {}} | climbers).items():
        hand = {"hand": SPARE} if seat == "s2" else {}
        tower = with_climber(tower, replace(tower.climbers[seat], **hand | fields))
    return tower


def play(tower, *moves):
    """Each move is made by whoever is awaited first. A number, or several, is a roll."""
    for move in moves:
        if isinstance(move, int | tuple):
            move = Dice(move if isinstance(move, tuple) else (move,))
        waiting = GAME.waiting_for(tower)
        tower = GAME.apply(tower, CHANCE if waiting.chance else waiting.seats[0], move)
    return tower


def sale(*first, players=3, **options):
    """The sharing of these rooms and then enough plain ones, shuffled into that order."""
    rooms = (*first, *(Room(f"plain-{n}", "Plain") for n in range(5 * players - len(first))))
    ids = tuple(each.id for each in rooms)
    tower = GAME.start(TowersSetup(seat_ids(players), rooms=rooms, **options))
    return play(tower, Stock(ids), Shuffle(ids))
