"""What a playtest counts in a race. Nothing here changes how a game goes."""

from tablegames.engine import Measure, SeatId

from .ending import ranking, result
from .state import Tower


def scores(tower: Tower) -> dict[SeatId, float]:
    """T6: height. Pieces on one floor are level, until the end parts them."""
    return {seat: climber.floor for seat, climber in tower.climbers.items()}


def turn_order(tower: Tower) -> tuple[SeatId, ...]:
    """T3: lots decide who goes first, and a seat's place at the table never does."""
    return tower.first_order


def _winning_floor(tower: Tower) -> float:
    return tower.climbers[ranking(tower)[0]].floor


def _level_finish(tower: Tower) -> float:
    return result(tower).decided_by != "height"


def _stamina_paid(tower: Tower) -> float:
    return sum(sale.price for sale in tower.sales) / len(tower.climbers)


def _stamina_left(tower: Tower) -> float:
    return sum(climber.stamina for climber in tower.climbers.values()) / len(tower.climbers)


MEASURES: tuple[Measure[Tower], ...] = (
    Measure("winning_floor", "The winner’s floor", _winning_floor),
    Measure("level_finishes", "Games that end level on height", _level_finish, share=True),
    Measure("stamina_paid", "Stamina that a player pays for rooms", _stamina_paid),
    Measure("stamina_left", "Stamina that a player has left", _stamina_left),
)

ENDINGS: tuple[Measure[Tower], ...] = (
    Measure("goal", "The goal floor is reached", lambda tower: tower.reached, share=True),
    Measure("rooms", "The rooms run out", lambda tower: not tower.reached, share=True),
)
