"""Whose each location is, and whether the leader lives (L17, L18)."""

from collections.abc import Collection
from typing import Any, Literal

from tablegames.engine import Value

from .body import SIDES, Body, Location, Row, Side, cells_of, margin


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
    held = {side: tuple(at for at, row in body.items() if owner(row) == side) for side in SIDES}
    cells = {side: sum(cells_of(side, row) for row in body.values()) for side in SIDES}
    lives = survives([margin(row) for row in body.values()])
    if len(held["virus"]) != len(held["doctor"]):
        return Verdict(lives, "locations", held, cells)
    level = cells["virus"] == cells["doctor"]
    return Verdict(lives, "dead heat" if level else "cells", held, cells)
