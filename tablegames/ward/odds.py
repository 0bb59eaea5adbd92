"""The exact odds of a challenge (W6), and of the pool that challenges leave (W7)."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from tablegames.engine import require
from tablegames.simulation.results import Result, Row, rows_of_odds

from .diagnosis import winners_dice
from .state import MAX_DICE, WardSetup

MAX_DOCTORS = 7
_DESIGNERS = WardSetup(())


@lru_cache(maxsize=MAX_DICE + 1)
def _ways(dice: int) -> tuple[int, ...]:
    """How many rolls give each total, indexed by total."""
    if dice == 0:
        return (1,)
    fewer = _ways(dice - 1)
    return tuple(sum(fewer[max(total - 6, 0) : total]) for total in range(6 * dice + 1))


@lru_cache(maxsize=4096)
def challenge_odds(
    dice: int, total: int | None = None, *, margin: int = _DESIGNERS.challenge_margin
) -> Fraction:
    """The chance that fresh dice beat a pool of as many: of this total, or yet to be rolled."""
    require(1 <= dice <= MAX_DICE, f"A pool holds 1 to {MAX_DICE} dice, not {dice}.")
    ways = _ways(dice)
    if total is None:
        wins = (count * _at_least(held + margin, ways) for held, count in enumerate(ways))
        return Fraction(sum(wins), 36**dice)
    require(dice <= total <= 6 * dice, f"That pool totals {dice} to {6 * dice}, not {total}.")
    return Fraction(_at_least(total + margin, ways), 6**dice)


def _at_least(total: int, ways: tuple[int, ...]) -> int:
    return sum(ways[max(total, 0) :])


class PoolSizes(Result, dict[int, Fraction]):
    def rows(self) -> list[Row]:
        return rows_of_odds("dice", self)


def pool_sizes(doctors: int, setup: WardSetup = _DESIGNERS) -> PoolSizes:
    """The chance of each size of final pool, when every doctor after the opener disagrees."""
    require(1 <= doctors <= MAX_DOCTORS, f"A case has 1 to {MAX_DOCTORS} doctors, not {doctors}.")
    # A pool that survives a challenge is likelier to be high, so its total is followed too.
    opening = setup.opening_dice
    pools = {(opening, total): chance for total, chance in _totals(opening).items()}
    for _ in range(doctors - 1):
        after: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        overturned: dict[int, Fraction] = defaultdict(Fraction)
        for (dice, total), chance in pools.items():
            wins = challenge_odds(dice, total, margin=setup.challenge_margin)
            after[dice, total] += chance * (1 - wins)
            overturned[winners_dice(setup, dice)] += chance * wins
        for dice, chance in overturned.items():
            for total, share in _totals(dice).items():
                after[dice, total] += chance * share
        pools = after
    sizes: dict[int, Fraction] = defaultdict(Fraction)
    for (dice, _), chance in pools.items():
        sizes[dice] += chance
    return PoolSizes({dice: chance for dice, chance in sorted(sizes.items()) if chance})


def _totals(dice: int) -> dict[int, Fraction]:
    return {total: Fraction(count, 6**dice) for total, count in enumerate(_ways(dice)) if count}
