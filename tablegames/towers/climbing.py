"""Moving, climbing and shoving (T4, T5), and what rooms do to those who enter (X4)."""

from functools import cache

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require
from tablegames.mechanics.manual import Adjust

from . import narration, records
from .cards import Room
from .moves import Go
from .state import (
    CLIMB,
    MANUAL,
    MOVE,
    SHOVE,
    Attempt,
    Built,
    Climb,
    Climber,
    Tower,
    add_stamina,
    put,
    with_climber,
)

COUNTERS = ("stamina", "floor", "grip")
MOST_BY_HAND = 99


def destinations(tower: Tower) -> list[tuple[int, int]]:
    """T4: a column and floor beside, above or below. From the ground, any room on floor 1."""
    me = tower.active
    column, floor = me.column, me.floor
    if floor == 0:
        return [(each, 1) for each, rooms in enumerate(tower.columns) if rooms]
    columns, near = tower.columns, ((column, floor + 1), (column - 1, floor), (column + 1, floor))
    rooms = [(x, y) for x, y in near if 0 <= x < len(columns) and y <= len(columns[x])]
    return [*rooms, (column, floor - 1)]


def can_move(tower: Tower) -> bool:
    """T4: a piece can always go down, and from the ground it needs only a room."""
    return bool(tower.moves_left and any(tower.columns))


def go(tower: Tower, move: Go) -> Tower:
    """T4: a move sideways or down is free and certain. A move up is a climb."""
    require(
        (move.column, move.floor) in destinations(tower),
        "A move goes to the room beside, above or below you.",
        "T4",
    )
    tower, built = (
        replace(tower, moves_left=tower.moves_left - 1),
        tower.at(move.column, move.floor),
    )
    if built is not None and move.floor > tower.active.floor:
        return _attempt(tower, built, move.stamina)
    require(not move.stamina, "Only a climb takes stamina.", "T4")
    return _enter(narration.goes(tower, built), move.column, move.floor)


def target(built: Built, seat: SeatId, rivals_add: int) -> int:
    """T4: what the die, stamina and grip must add up to."""
    return own_target(built.room) if seat == built.builder else built.room.difficulty + rivals_add


def own_target(room: Room) -> int:
    """X4: a shortcut helps its builder."""
    return room.difficulty - room.amount if room.feature == "shortcut" else room.difficulty


@cache
def face_needed(target: int, bonus: int, sure_roll: int) -> int:
    """T4: the lowest face that climbs, or 7 if none does. The sure roll always does."""
    return max(1, min(sure_roll, target - bonus))


def _attempt(tower: Tower, built: Built, stamina: int) -> Tower:
    """T4: spend as much stamina as you like, and then roll. If a 1 would do, there is no roll."""
    me = tower.active
    if stamina > me.stamina:
        raise Refusal(f"You have {me.stamina} stamina, so you cannot spend {stamina}.", "T4")
    setup = tower.setup
    needs = face_needed(
        target(built, me.seat, setup.rivals_add), me.grip + stamina, setup.sure_roll
    )
    tower = add_stamina(tower, me.seat, -stamina)
    tower = replace(tower, step=CLIMB, attempt=Attempt(built.column, stamina, needs))
    return tower if needs > 1 else roll(tower, None)


def roll(tower: Tower, face: int | None) -> Tower:
    """T4: the die settles the attempt."""
    me, attempt = tower.active, tower.attempt
    assert attempt is not None
    built = tower.columns[attempt.column][me.floor]
    made = face is None or face >= attempt.needs
    toll, fall = (_toll(me, built), 0) if made else (0, _collapse(me, built))
    climb = Climb(me.seat, built, attempt.stamina, face, made, toll, fall)
    tower = replace(tower, step=MOVE, attempt=None, dice=(face,) if face else ())
    tower = narration.climb(records.climb(tower, climb), climb)
    return _arrive(tower, me, climb) if made else _slip(tower, me, climb)


def _toll(me: Climber, built: Built) -> int:
    """X4: a rival who climbs into a toll pays its builder, as far as their stamina goes."""
    return 0 if me.seat == built.builder else min(me.stamina, built.room.strength("toll"))


def _collapse(me: Climber, built: Built) -> int:
    """X4: a rival who fails at a collapse falls, as far as the ground."""
    return 0 if me.seat == built.builder else min(me.floor, built.room.strength("collapse"))


def _arrive(tower: Tower, me: Climber, climb: Climb) -> Tower:
    """T4: a success uses up all grip."""
    tower = with_climber(tower, replace(me, grip=0, stamina=me.stamina - climb.toll))
    if climb.toll:
        tower = add_stamina(tower, climb.built.builder, climb.toll)
    return _enter(tower, climb.built.column, climb.built.floor)


def _slip(tower: Tower, me: Climber, climb: Climb) -> Tower:
    """T4: a failure ends the turn, and adds to grip."""
    tower = with_climber(replace(tower, moves_left=0), replace(me, grip=me.grip + tower.setup.grip))
    return put(tower, me.seat, me.column, me.floor - climb.fall) if climb.fall else tower


def _enter(tower: Tower, column: int, floor: int) -> Tower:
    """T5: entering a room shoves any rivals in it. Nobody is shoved on the ground."""
    tower, built = put(tower, tower.active.seat, column, floor), tower.at(column, floor)
    if built is None:
        return tower
    if built.room.text.strip():
        tower = replace(tower, reading=built.room)
    shoves = tower.setup.shove_floors and rivals_here(tower)
    return replace(tower, step=SHOVE) if shoves else _read(tower)


def rivals_here(tower: Tower) -> list[SeatId]:
    me = tower.active
    return [
        seat
        for seat, other in tower.climbers.items()
        if other.floor == me.floor and other.column == me.column and seat != me.seat
    ]


def shove(tower: Tower, faces: tuple[int, ...]) -> Tower:
    """T5: a rival falls if their die is lower. The first die is the newcomer's."""
    me = tower.active
    for rival, face in zip(rivals_here(tower), faces[1:], strict=True):
        falls = face < faces[0]
        if falls:
            tower = put(tower, rival, me.column, max(0, me.floor - tower.setup.shove_floors))
        tower = narration.shoves(tower, rival, faces[0], face, falls)
    return _read(replace(tower, dice=faces))


def _read(tower: Tower) -> Tower:
    """X4: a room's free text is carried out on entering it, after any shove."""
    return replace(tower, step=MANUAL if tower.reading else MOVE)


def adjust(tower: Tower, seat: SeatId, move: Adjust) -> Tower:
    """X4: free text may change anybody's stamina, floor or grip."""
    require(move.whose in tower.climbers, "That player is not at this table.", "X4")
    require(move.counter in COUNTERS, "Free text can change stamina, floor or grip.", "X4")
    climber = tower.climbers[move.whose]
    value = getattr(climber, move.counter) + move.change
    # The ground runs under every column, so a grounded piece goes up where the text was read.
    column = (climber if climber.floor else tower.active).column
    most = len(tower.columns[column]) if move.counter == "floor" else MOST_BY_HAND
    require(0 <= value <= most, f"Their {move.counter} must stay from 0 to {most}.", "X4")
    if move.counter == "floor":
        tower = put(tower, move.whose, column, value)
    else:
        tower = with_climber(tower, replace(climber, **{move.counter: value}))
    return narration.adjusts(tower, seat, move)


def done_reading(tower: Tower, seat: SeatId) -> Tower:
    """X4: whoever entered the room says when its text has been carried out."""
    require(seat == tower.active.seat, "Whoever entered the room says when.", "X4")
    return replace(tower, step=MOVE, reading=None)
