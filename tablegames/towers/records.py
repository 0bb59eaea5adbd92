"""What each room went for, beside what it did. Nothing here changes how a game goes."""

from msgspec.structs import replace

from tablegames.engine import SeatId, Value

from .cards import Room
from .state import Built, Climb, Tower, with_built


class Record(Value):
    room: Room
    holder: SeatId
    price: int
    built: Built | None
    did: str


def rest(tower: Tower, built: Built, stamina: int) -> Tower:
    return with_built(tower, replace(built, earned=stamina)) if stamina else tower


def climb(tower: Tower, climb: Climb) -> Tower:
    built = climb.built
    if climb.seat == built.builder:
        built = replace(built, lifted=built.lifted + climb.made)
    elif climb.made:
        built = replace(built, passed=built.passed + 1, earned=built.earned + climb.toll)
    else:
        built = replace(built, stopped=built.stopped + 1)
    return with_built(tower, built)


def of_every_room(tower: Tower) -> tuple[Record, ...]:
    built = {each.room.id: each for column in tower.columns for each in column}
    return tuple(
        Record(tower.rooms[s.lot], s.buyer, s.price, built.get(s.lot), _did(built.get(s.lot)))
        for s in tower.sales
    )


def _did(built: Built | None) -> str:
    if built is None:
        return "Never built"
    counts = (
        ("lifted its builder", built.lifted),
        ("let a rival up", built.passed),
        ("stopped a rival", built.stopped),
    )
    deeds = [f"{deed} {_times(count)}" for deed, count in counts if count]
    if built.earned:
        deeds.append(f"earned {built.earned} stamina")
    return ", ".join(deeds).capitalize() or "Lifted nobody and stopped no rival"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
