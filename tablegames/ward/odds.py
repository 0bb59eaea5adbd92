"""The exact odds of a challenge (W6), and of the pool that challenges leave (W7)."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from tablegames.engine import require

MAX_DICE = 64
MAX_DOCTORS = 7


@lru_cache(maxsize=MAX_DICE + 1)
def _ways(dice: int) -> tuple[int, ...]:
    """How many rolls give each total, indexed by total."""
    if dice == 0:
        return (1,)
    fewer = _ways(dice - 1)
    return tuple(sum(fewer[max(total - 6, 0) : total]) for total in range(6 * dice + 1))


def challenge_odds(dice: int, total: int | None = None) -> Fraction:
    """The chance that fresh dice beat a pool of as many: of this total, or yet to be rolled."""
    require(1 <= dice <= MAX_DICE, f"A pool holds 1 to {MAX_DICE} dice, not {dice}.")
    ways = _ways(dice)
    if total is None:
        tie = Fraction(sum(count * count for count in ways), 36**dice)
        return (1 - tie) / 2
    require(dice <= total <= 6 * dice, f"That pool totals {dice} to {6 * dice}, not {total}.")
    return Fraction(sum(ways[total + 1 :]), 6**dice)


def pool_sizes(doctors: int) -> dict[int, Fraction]:
    """The chance of each size of final pool, when every doctor after the opener disagrees."""
    require(1 <= doctors <= MAX_DOCTORS, f"A case has 1 to {MAX_DOCTORS} doctors, not {doctors}.")
    # A pool that survives a challenge is likelier to be high, so its total is followed too.
    pools = {(1, total): chance for total, chance in _totals(1).items()}
    for _ in range(doctors - 1):
        after: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        overturned: dict[int, Fraction] = defaultdict(Fraction)
        for (dice, total), chance in pools.items():
            wins = challenge_odds(dice, total)
            after[dice, total] += chance * (1 - wins)
            overturned[2 * dice] += chance * wins
        for dice, chance in overturned.items():
            for total, share in _totals(dice).items():
                after[dice, total] += chance * share
        pools = after
    sizes: dict[int, Fraction] = defaultdict(Fraction)
    for (dice, _), chance in pools.items():
        sizes[dice] += chance
    return dict(sorted(sizes.items()))


def _totals(dice: int) -> dict[int, Fraction]:
    return {total: Fraction(count, 6**dice) for total, count in enumerate(_ways(dice)) if count}
