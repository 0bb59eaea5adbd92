"""What a playtest counts. With several leaders, each figure is their average."""

from collections.abc import Callable

from tablegames.engine import SeatId
from tablegames.engine.measures import Measure

from .body import SIDES
from .state import Crisis, Leader
from .verdict import standing, verdict


def scores(crisis: Crisis) -> dict[SeatId, float]:
    """Each side of each leader, by the last report."""
    points = {}
    for leader in crisis.leaders:
        points[leader.virus], points[leader.doctor] = standing(leader.body)
    return points


def _measure(
    name: str, title: str, of: Callable[[Leader], float], *, share: bool = False
) -> Measure[Crisis]:
    def average(crisis: Crisis) -> float:
        return sum(map(of, crisis.leaders)) / len(crisis.leaders)

    return Measure(name, title, average, share)


def _lives(leader: Leader) -> bool:
    return verdict(leader.body).lives


def _won_by(leader: Leader) -> int:
    held = verdict(leader.body).locations
    return abs(len(held["virus"]) - len(held["doctor"]))


def _cells(leader: Leader) -> int:
    return sum(map(sum, leader.body.values()))


def _cards_spent(leader: Leader) -> int:
    return sum(turn.orders(side).cards_spent for turn in leader.turns for side in SIDES)


def _has_special(leader: Leader) -> bool:
    return any(turn.virus.special or turn.doctor.special for turn in leader.turns)


def _ending(name: str, title: str, *, lives: bool, on_locations: bool) -> Measure[Crisis]:
    def ended_so(leader: Leader) -> bool:
        end = verdict(leader.body)
        return end.lives == lives and (end.decided_by == "locations") == on_locations

    return _measure(name, title, ended_so, share=True)


MEASURES = (
    _measure("lives", "The leader lives", _lives, share=True),
    _measure("won_by", "The winner's lead, in locations", _won_by),
    _measure("cells", "Cells left in the body", _cells),
    _measure("cards_spent", "Stimulation cards used", _cards_spent),
    _measure("specials", "A special is played", _has_special, share=True),
)
ENDINGS = (
    _ending("saved", "The doctor holds more locations", lives=True, on_locations=True),
    _ending("saved_on_cells", "Level, and the doctor wins", lives=True, on_locations=False),
    _ending("lost_on_cells", "Level, and the virus wins", lives=False, on_locations=False),
    _ending("lost", "The virus holds more locations", lives=False, on_locations=True),
)
