import json
from fractions import Fraction
from pathlib import Path

import pytest

from tablegames.engine import Refusal
from tablegames.ward import challenge_odds, pool_sizes

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/dice-odds.json").read_text())
CHALLENGES = REFERENCE["ward_challenge"]
POOLS = REFERENCE["ward_pool_size_when_all_disagree"]["doctors"]


@pytest.mark.parametrize(
    "case", CHALLENGES["known_total"] + CHALLENGES["before_the_pool_is_rolled"]
)
def test_w6_the_odds_of_a_challenge_are_exact(case):
    assert challenge_odds(case["dice"], case.get("total")) == Fraction(case["wins"])


@pytest.mark.parametrize("doctors", POOLS)
def test_w7_pool_sizes_are_exact(doctors):
    expected = {int(size): Fraction(chance) for size, chance in POOLS[doctors].items()}
    assert pool_sizes(int(doctors)) == expected


def test_the_largest_table_is_covered():
    sizes = pool_sizes(7)
    assert (max(sizes), sum(sizes.values())) == (64, 1)
    assert challenge_odds(64, 383) == Fraction(1, 6**64)


@pytest.mark.parametrize(("dice", "total"), [(0, None), (65, None), (2, 1), (2, 13)])
def test_an_impossible_pool_is_refused(dice, total):
    with pytest.raises(Refusal, match="pool"):
        challenge_odds(dice, total)
