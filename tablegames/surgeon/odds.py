"""Exact odds for one patient (S3, S4, S8)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import prod

from tablegames.engine import SeatId
from tablegames.simulation.results import Result, Row, rows_of_odds

from .state import CURES_AT
from .view import SurgeonView


@dataclass(frozen=True)
class Odds(Result):
    """The chance that the patient dies, and each roller's of the cure and of jail."""

    dies: Fraction
    cures: tuple[Fraction, ...]
    jailed: tuple[Fraction, ...]

    @property
    def chances(self) -> dict[str, Fraction]:
        return {
            **{f"Surgeon {n} cures": chance for n, chance in enumerate(self.cures, 1)},
            "Nobody cures": self.dies,
            **{f"Surgeon {n} goes to jail": chance for n, chance in enumerate(self.jailed, 1)},
        }

    def rows(self) -> list[Row]:
        return rows_of_odds("what", self.chances)


def patient_odds(
    bonuses: Sequence[int], rolled: Sequence[int] = (), *, cures_at: int = CURES_AT
) -> Odds:
    """The odds for the totals already `rolled`, then for those to roll with these `bonuses`."""
    fixed = (range(total, total + 1) for total in rolled)
    return _odds((*fixed, *(range(1 + bonus, 7 + bonus) for bonus in bonuses)), cures_at)


def table_odds(view: SurgeonView) -> tuple[tuple[SeatId, ...], Odds]:
    """Who has rolled or still can, and their odds if all who can roll do."""
    rolled, waiting = [turn for turn in view.turns if turn.total], view.yet_to_roll
    seats = (*(turn.seat for turn in rolled), *(surgeon.seat for surgeon in waiting))
    bonuses, totals = [surgeon.bonus for surgeon in waiting], [turn.total for turn in rolled]
    odds = patient_odds(bonuses, totals, cures_at=view.setup.cures_at)
    return seats, odds if view.setup.sentence else replace(odds, jailed=(Fraction(),) * len(seats))


@lru_cache(maxsize=4096)
def _odds(dice: tuple[range, ...], cures_at: int) -> Odds:
    """Each die is the totals that it can show, all equally likely."""
    ways = prod(map(len, dice))
    cures, jailed = [], []
    for place, die in enumerate(dice):
        others = dice[:place] + dice[place + 1 :]
        wins = sum(_ways_to_win(total, others) for total in die if total >= cures_at)
        lowest = sum(_ways_to_fail(total, others, cures_at) for total in die if total < cures_at)
        cures.append(Fraction(wins) / ways)
        jailed.append(Fraction(lowest, ways))
    return Odds(Fraction(_ways_to_fail(1, dice, cures_at), ways), tuple(cures), tuple(jailed))


def _ways_to_fail(least: int, dice: tuple[range, ...], cures_at: int) -> int:
    """The ways for every die to show at least this, and none to cure."""
    return prod(sum(least <= total < cures_at for total in die) for die in dice)


def _ways_to_win(total: int, others: tuple[range, ...]) -> Fraction:
    """The ways for no other die to beat this total, each weighed by its share of the coin."""
    by_ties = [1]
    for die in others:
        lower, level = sum(other < total for other in die), total in die
        pairs = zip([*by_ties, 0], [0, *by_ties], strict=True)
        by_ties = [lower * as_many + level * one_fewer for as_many, one_fewer in pairs]
    return sum((Fraction(ways, ties + 1) for ties, ways in enumerate(by_ties)), Fraction())
