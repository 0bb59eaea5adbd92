import pytest

from tablegames.leader import PRESETS, mystery
from tests.leader.crises import virus_share

pytestmark = pytest.mark.slow

FEVER = PRESETS[0].rules


@pytest.mark.parametrize("generated", [False, True])
def test_the_shrewd_bot_beats_the_random_one_from_either_side(generated):
    rules = mystery.generate(0) if generated else FEVER
    assert virus_share(rules, "shrewd", "random", games=150) >= 0.7
    assert virus_share(rules, "random", "shrewd", games=150) <= 0.3


@pytest.mark.parametrize("bot", ["random", "shrewd"])
def test_equal_bots_share_the_wins_under_the_default_rules(bot):
    assert 0.45 <= virus_share(FEVER, bot, bot, games=800) <= 0.55
