"""When the race ends, and who wins: T6."""

from typing import Literal

from tablegames.engine import SeatId

from .state import Result, Tower

_TESTS: tuple[Literal["height", "stamina", "arrival"], ...] = ("height", "stamina", "arrival")


def is_last_round(tower: Tower) -> bool:
    """T6: the round in which a piece reaches the goal, or the last of the closing rounds."""
    return tower.reached or 0 < tower.last_round <= tower.round


def ranking(tower: Tower) -> tuple[SeatId, ...]:
    return tuple(sorted(tower.climbers, key=lambda seat: _standing(tower, seat)))


def winners(tower: Tower) -> tuple[SeatId, ...]:
    """T6: the highest piece wins. Only pieces that never left the ground can share a win."""
    best = _standing(tower, ranking(tower)[0])
    return tuple(seat for seat in tower.climbers if _standing(tower, seat) == best)


def result(tower: Tower) -> Result:
    ranked = ranking(tower)
    best, second = (_standing(tower, seat) for seat in ranked[:2])
    apart = [test for test, a, b in zip(_TESTS, best, second, strict=True) if a != b]
    return Result(
        winners=winners(tower),
        ending="goal" if tower.reached else "rooms",
        decided_by=apart[0] if apart else "shared",
        ranking=ranked,
        floors={seat: climber.floor for seat, climber in tower.climbers.items()},
        stamina={seat: climber.stamina for seat, climber in tower.climbers.items()},
        rounds=tower.round,
    )


def _standing(tower: Tower, seat: SeatId) -> tuple[int, int, int]:
    """T6: height, then stamina, then who got there first. The least is the best."""
    climber = tower.climbers[seat]
    return -climber.floor, -climber.stamina, climber.arrived
