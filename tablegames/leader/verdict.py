"""Whose each location is, and whether the leader lives (L17, L18)."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, Literal

from tablegames.engine import Value

from .body import SIDES, Body, Location, Row, Side, armies, margin


class Verdict(Value):
    lives: bool
    decided_by: Literal["locations", "cells", "dead heat"]
    locations: dict[Side, tuple[Location, ...]]
    cells: dict[Side, int]

    @property
    def winner(self) -> Side:
        return "doctor" if self.lives else "virus"


def owner(row: Row) -> Side | None:
    """L17: a level or empty location is nobody's."""
    lead = margin(row)
    return "virus" if lead > 0 else "doctor" if lead < 0 else None


def survives(margins: Collection[Any]) -> Any:
    """L17, L18, from each location's `margin`: integers, or NumPy arrays with one for each run."""
    lead = sum(each > 0 for each in margins) - sum(each < 0 for each in margins)
    return (lead < 0) | ((lead == 0) & (sum(margins) <= 0))


def verdict(body: Body) -> Verdict:
    """How the game would end with this status table."""
    held: dict[Side, tuple[Location, ...]] = dict.fromkeys(SIDES, ())
    cells, margins = dict.fromkeys(SIDES, 0), []
    for location, row in body.items():
        virus, doctor = armies(row)
        cells["virus"] += virus
        cells["doctor"] += doctor
        margins.append(virus - doctor)
        if virus != doctor:
            held["virus" if virus > doctor else "doctor"] += (location,)
    lives = survives(margins)
    if len(held["virus"]) != len(held["doctor"]):
        return Verdict(lives, "locations", held, cells)
    level = cells["virus"] == cells["doctor"]
    return Verdict(lives, "dead heat" if level else "cells", held, cells)


def standing(body: Body) -> tuple[float, float]:
    """The virus's locations and the doctor's, each plus a fraction for its cells (L18)."""
    return _standing(tuple(body.items()))


@lru_cache(maxsize=32)  # A playtest asks after every move, and most leave the body as it was.
def _standing(rows: tuple[tuple[Location, Row], ...]) -> tuple[float, float]:
    end = verdict(dict(rows))
    whole = sum(end.cells.values()) + 1
    virus, doctor = (len(end.locations[side]) + end.cells[side] / whole for side in SIDES)
    return virus, doctor
