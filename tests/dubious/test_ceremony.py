"""After the game (D15-D17)."""

from random import Random

import pytest

from tablegames.dubious import GAME
from tablegames.dubious.moves import Buy, Lots, NameJudge, Punish, Take, ThrowOut
from tablegames.engine import CHANCE, Refusal
from tests.dubious.tables import TROPHY, Table


def won(starred=(), judge="s2"):
    table = Table([], [], [], starred=starred)
    table.give("s1", vp=9)
    table.do(Buy())
    if judge:
        table.play(CHANCE, NameJudge(judge))
    return table


def outcome_of(table):
    table.play_out()
    return GAME.result(table.state)


def test_d15_the_judge_is_a_random_loser():
    state = won(judge=None).state
    assert {GAME.chance(state, Random(seed)).judge for seed in range(30)} == {"s2", "s3"}


def test_d15_the_judge_may_decline_but_not_punish_their_own_card():
    table = won()
    with pytest.raises(Refusal, match="D15"):
        table.do(Punish("s2-0"))
    table.do(Punish())
    assert outcome_of(table).punished is None


@pytest.mark.parametrize("starred", [(), ("s3-1",)])
def test_d15_a_first_punishment_fills_the_star_and_a_second_rips(starred):
    table = won(starred)
    table.do(Punish("s3-1"))
    outcome = outcome_of(table)
    assert (outcome.punished.card.id, outcome.punished.owner) == ("s3-1", "owner-s3")
    assert outcome.ripped == bool(starred)


def test_d16_every_player_signs_the_trophy_with_their_own_symbol():
    outcome = outcome_of(won())
    assert [each.symbol for each in outcome.signatures] == ["mark-s1", "mark-s2", "mark-s3"]
    assert (outcome.trophy.card, outcome.trophy.owner) == (TROPHY, "owner-s1")


def test_d16_a_player_who_was_thrown_out_signs_too():
    table = Table([], [])
    table.call(ThrowOut("s1"))
    assert [each.symbol for each in outcome_of(table).signatures] == ["mark-s1", "mark-s2"]


def test_d17_a_card_that_is_punished_but_not_ripped_can_be_drawn():
    table = won()
    table.do(Punish("s1-3"))
    table.play(CHANCE, Lots(("s2-0", "s1-3", "s1-4")))
    assert table.asked == ("pick", "s2")


@pytest.mark.parametrize(
    ("taken", "moved"), [("s2-0", {}), ("s1-3", {"s2-0": "owner-s1", "s1-3": "owner-s2"})]
)
def test_d17_the_judge_takes_one_of_three_and_the_winner_the_rest(taken, moved):
    table = won()
    table.do(Punish())
    table.play(CHANCE, Lots(("s2-0", "s1-3", "s1-4")))
    with pytest.raises(Refusal, match="laid out"):
        table.do(Take("s1-0"))
    table.do(Take(taken))
    assert {each.card.id: each.owner for each in outcome_of(table).transfers} == moved


def test_d17_a_card_just_ripped_is_not_drawn():
    table = won(starred=["s1-0"])
    table.do(Punish("s1-0"))
    drawn = {name for seed in range(60) for name in GAME.chance(table.state, Random(seed)).cards}
    assert drawn == {f"{seat}-{number}" for seat in ("s1", "s2") for number in range(5)} - {"s1-0"}
    with pytest.raises(Refusal, match="D17"):
        table.play(CHANCE, Lots(("s2-0", "s1-0", "s1-1")))
