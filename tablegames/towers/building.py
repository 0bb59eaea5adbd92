"""Adding a room to the tower: T1, T3 and a rest (X4)."""

from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.mechanics.hands import take_from

from . import narration, records
from .moves import Build
from .state import MOVE, Built, Tower, with_built, with_climber


def open_columns(tower: Tower) -> list[int]:
    """T3: nothing is built above the goal floor."""
    goal = tower.setup.goal
    return [number for number, column in enumerate(tower.columns) if len(column) < goal]


def anyone_can_build(tower: Tower) -> bool:
    return any(each.hand for each in tower.climbers.values()) and bool(open_columns(tower))


def build(tower: Tower, move: Build, *, forced: bool = False) -> Tower:
    """T3: a room goes on the ground or on top of another. X4: a rest gives stamina at once."""
    me = tower.active
    room, hand = take_from(me.hand, move.room, "room", "T3")
    width = tower.setup.width
    if not 0 <= move.column < width:
        raise Refusal(f"The tower is only {width} room{'s' * (width > 1)} wide.", "T1")
    floor = len(tower.columns[move.column]) + 1
    require(floor <= tower.goal, "Nothing can be built above the goal floor.", "T3")
    built, rest = Built(room, me.seat, move.column, floor), room.strength("rest")
    tower = with_climber(
        with_built(tower, built), replace(me, hand=hand, stamina=me.stamina + rest)
    )
    tower = narration.builds(records.rest(tower, built, rest), built, rest, forced)
    return replace(tower, step=MOVE)
