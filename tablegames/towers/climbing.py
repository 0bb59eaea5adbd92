"""Building, moving and what rooms do to those who enter (T3 to T5, X4)."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require
from tablegames.mechanics.manual import Adjust

from .moves import Build, Go
from .state import (
    RIVALS_ADD,
    WIDTH,
    Attempt,
    Built,
    Climber,
    Step,
    Tower,
    add_stamina,
    put,
    say,
    with_built,
    with_climber,
)

COUNTERS = ("stamina", "floor", "grip")
MOST_BY_HAND = 99


def target(built: Built, seat: SeatId) -> int:
    """What this seat's die, stamina and grip must add up to (T4)."""
    room = built.room
    if seat == built.builder:
        return room.difficulty - room.strength("shortcut")
    return room.difficulty + RIVALS_ADD


def face_needed(target: int, bonus: int) -> int:
    """The lowest face that climbs. A 6 always does (T4)."""
    return max(1, min(6, target - bonus))


def open_columns(tower: Tower) -> list[int]:
    goal = tower.goal
    return [number for number, column in enumerate(tower.columns) if len(column) < goal]


def destinations(tower: Tower) -> list[tuple[int, int]]:
    """Where the active piece can go, as column and floor (T4)."""
    column, floor = tower.active.column, tower.active.floor
    if floor == 0:
        return [(each, 1) for each in range(WIDTH) if tower.columns[each]]
    near = ((column, floor + 1), (column - 1, floor), (column + 1, floor))
    return [*(place for place in near if tower.at(*place)), (column, floor - 1)]


def rivals_here(tower: Tower) -> list[SeatId]:
    me = tower.active
    return [
        seat
        for seat, other in tower.climbers.items()
        if other.floor == me.floor and other.column == me.column and seat != me.seat
    ]


def build(tower: Tower, move: Build) -> Tower:
    me = tower.active
    room = next((room for room in me.hand if room.id == move.room), None)
    if room is None:
        raise Refusal("That room is not in your hand.", "T3")
    require(0 <= move.column < WIDTH, f"The tower is only {WIDTH} rooms wide.", "T1")
    floor = len(tower.columns[move.column]) + 1
    require(floor <= tower.goal, "Nothing can be built above the goal floor.", "T3")
    tower = with_climber(tower, replace(me, hand=tuple([r for r in me.hand if r is not room])))
    rest = room.strength("rest")
    tower = with_built(tower, Built(room, me.seat, move.column, floor, earned=rest))
    tower = say(replace(tower, step=Step.MOVE), me.seat, f"builds {room.title} on floor {floor}")
    if rest:
        tower = say(add_stamina(tower, me.seat, rest), me.seat, f"rests and gains {rest} stamina")
    return tower


def go(tower: Tower, move: Go) -> Tower:
    me, built = tower.active, tower.at(move.column, move.floor)
    require(
        (move.column, move.floor) in destinations(tower),
        "A move goes to the room beside, above or below you.",
        "T4",
    )
    tower = replace(tower, moves_left=tower.moves_left - 1)
    if built is None or move.floor <= me.floor:
        require(not move.stamina, "Only a climb takes stamina.", "T4")
        words = f"goes into {built.room.title}" if built else "goes down to the ground"
        return _enter(say(tower, me.seat, words), move.column, move.floor)
    if move.stamina > me.stamina:
        raise Refusal(f"You have {me.stamina} stamina, so you cannot spend {move.stamina}.", "T4")
    needs = face_needed(target(built, me.seat), me.grip + move.stamina)
    tower = add_stamina(tower, me.seat, -move.stamina)
    tower = replace(tower, step=Step.CLIMB, attempt=Attempt(move.column, move.stamina, needs))
    return tower if needs > 1 else climb(tower)


def climb(tower: Tower, face: int | None = None) -> Tower:
    """Settle the attempt. One that cannot fail has no roll."""
    me, attempt = tower.active, tower.attempt
    assert attempt is not None
    built = tower.columns[attempt.column][me.floor]
    tower = replace(tower, step=Step.MOVE, attempt=None, dice=(face,) if face else ())
    effort = f"spends {attempt.stamina} stamina" if attempt.stamina else ""
    how = ", ".join(filter(None, (effort, f"rolls {face}" if face else "")))
    how = f"{how} and " if how else ""
    if face and face < attempt.needs:
        return _slip(say(tower, me.seat, f"{how}fails to reach {built.room.title}"), me, built)
    tower = with_climber(tower, replace(me, grip=0))
    tower = say(tower, me.seat, f"{how}climbs into {built.room.title}")
    if me.seat == built.builder:
        tower = with_built(tower, replace(built, lifted=built.lifted + 1))
    else:
        toll = min(me.stamina, built.room.strength("toll"))
        built = replace(built, passed=built.passed + 1, earned=built.earned + toll)
        tower = with_built(tower, built)
        if toll:
            tower = add_stamina(add_stamina(tower, me.seat, -toll), built.builder, toll)
            tower = say(tower, me.seat, f"pays a toll of {toll} to", built.builder)
    return _enter(tower, built.column, built.floor)


def _slip(tower: Tower, me: Climber, built: Built) -> Tower:
    tower = with_climber(replace(tower, moves_left=0), replace(me, grip=me.grip + 1))
    if me.seat == built.builder:
        return tower
    tower = with_built(tower, replace(built, stopped=built.stopped + 1))
    if drop := min(me.floor, built.room.strength("collapse")):
        tower = put(tower, me.seat, me.column, me.floor - drop)
        tower = say(tower, me.seat, f"falls {drop} {'floor' if drop == 1 else 'floors'}")
    return tower


def _enter(tower: Tower, column: int, floor: int) -> Tower:
    seat = tower.active.seat
    tower = put(tower, seat, column, floor)
    built = tower.at(column, floor)
    if built is None:
        return tower
    if built.room.text.strip():
        tower = replace(tower, reading=built.room)
    return replace(tower, step=Step.SHOVE) if rivals_here(tower) else _read(tower)


def shove(tower: Tower, faces: tuple[int, ...]) -> Tower:
    """The first die is the newcomer's, and the rest are the rivals' in seat order (T5)."""
    me = tower.active
    for rival, face in zip(rivals_here(tower), faces[1:], strict=True):
        if face < faces[0]:
            tower = put(tower, rival, me.column, me.floor - 1)
            tower = say(tower, me.seat, f"rolls {faces[0]} against {face} and shoves down", rival)
        else:
            tower = say(tower, me.seat, f"rolls {faces[0]} against {face} and cannot budge", rival)
    return _read(replace(tower, dice=faces))


def _read(tower: Tower) -> Tower:
    return replace(tower, step=Step.MANUAL if tower.reading else Step.MOVE)


def adjust(tower: Tower, seat: SeatId, move: Adjust) -> Tower:
    """A manual move, for a room's free text (X4)."""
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
    return say(tower, seat, f"changes {move.counter} by {move.change:+} for", move.whose)
