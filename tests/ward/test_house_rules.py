"""Each of Diagnostic Ward's house rules, and what a playtest counts."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tablegames import compare
from tablegames.engine import CHANCE, Dice, Refusal, seat_ids
from tablegames.ward import GAME, challenge_odds, moves, pool_sizes
from tablegames.ward.state import Step, Tally
from tests.ward.cases import ANA, BEN, CAL, PATIENT, Script

BETTER, WORSE = (ANA, 6, True), (ANA, 1, True)


@pytest.mark.parametrize("acts", [1, 2, 8])
def test_w3_w17_a_relapse_follows_every_act_but_the_last(acts):
    case = Script(acts=acts).acts(*[BETTER] * acts)
    assert (case.seen.step, case.seen.condition) == (Step.FATE, Tally(acts, 0))
    assert sum(isinstance(entry.move, moves.Relapse) for entry in case.log) == acts - 1


@pytest.mark.parametrize("acts", [1, 2, 5])
def test_w18_the_last_act_decides_whichever_it_is(acts):
    case = Script(acts=acts, last_act_decides=True).acts(*[BETTER] * (acts - 1))
    assert case.seen.deciding_dice == Tally()
    assert case.acts(WORSE).seen.fate == "death"


@pytest.mark.parametrize("better_from", range(2, 7))
def test_w15_the_lowest_better_die(better_from):
    dice = (ANA, better_from, True), (ANA, better_from - 1, False)
    case = Script(better_from=better_from).acts(dice[0])
    assert case.seen.may_clear_symptom
    case.acts(dice[1])
    assert (case.seen.condition, case.seen.player(ANA).kept) == (Tally(1, 0), Tally(0, 1))


@pytest.mark.parametrize(("last_act_decides", "dice"), [(False, Tally(3, 4)), (True, Tally(1, 2))])
def test_w17_a_relapse_s_dice_count_in_the_next_act(last_act_decides, dice):
    seen = Script(relapse_dice=2, last_act_decides=last_act_decides).acts(*[BETTER] * 3).seen
    assert (seen.deciding_dice, seen.fate) == (dice, "death")


@pytest.mark.parametrize(
    ("die", "margin", "fate"),
    [(BETTER, 3, "recovery"), (BETTER, 4, "no_cure"), (WORSE, 3, "death"), (WORSE, 4, "no_cure")],
)
def test_w18_the_lead_that_settles_the_fate(die, margin, fate):
    assert Script(fate_margin=margin).acts(die, die, die).seen.fate == fate


@pytest.mark.parametrize("margin", [0, 1, 3, 6])
def test_w6_the_odds_are_those_of_playing_every_challenge(margin):
    pairs, wins = list(product(range(1, 7), repeat=2)), Counter()
    for pool in pairs:
        case = Script(opening_dice=2, challenge_margin=margin)
        case.play(PATIENT, moves.Tease())
        case.play(ANA, moves.Propose())
        case.rolls(*pool).play(BEN, moves.Disagree())
        won = [f for f in pairs if GAME.apply(case.state, CHANCE, Dice(f)).step is not Step.SCORN]
        assert won == [faces for faces in pairs if sum(faces) >= sum(pool) + margin]
        assert won == [faces for faces in pairs if sum(faces) > case.seen.to_beat]
        assert challenge_odds(2, sum(pool), margin=margin) == Fraction(len(won), 36)
        wins.update({4: Fraction(len(won), 36**2), 2: Fraction(36 - len(won), 36**2)})
    assert challenge_odds(2, margin=margin) == wins[4]
    assert pool_sizes(2, case.setup) == wins


def test_w5_w7_a_pool_grows_only_while_it_has_room():
    case = Script(5, agreeing_dice=3, largest_pool=5).opens(ANA, 1)
    case.play(BEN, moves.Agree())
    case.rolls(1, 1, 1).disagrees(CAL, 6, 6, 6, 6).rolls(2, 2, 2, 2, 2)
    case.play(case.seen.whose_go[0], moves.Agree())
    assert (case.seen.step, len(case.seen.act.pool), len(case.seen.scene)) == (Step.TREATMENT, 5, 3)


def test_w4_an_opening_that_cannot_fit_is_refused():
    with pytest.raises(Refusal, match=r"at most 2 cannot open with 3 dice. \(rule W4\)"):
        GAME.set_up(seat_ids(4), {"opening_dice": 3, "largest_pool": 2})


def test_w20_a_last_roll_of_several_dice_can_leave_an_issue_unresolved():
    case = Script(acts=1, last_dice=2).acts(BETTER).meets_fate().rolls(6, 1)
    assert case.seen.endings[-1].outcome == "unresolved"


def test_the_devoted_bot_follows_the_table_s_rules():
    def answer(face, **rules):
        return type(Script(**rules).opens(ANA, face).bot_move(BEN, "devoted"))

    assert (answer(3), answer(3, challenge_margin=0)) == (moves.Agree, moves.Disagree)
    for better_from, give in ((5, True), (6, False)):
        case = Script(better_from=better_from).opens(ANA, 5).treats()
        case.play(PATIENT, moves.Pick(ANA))
        assert case.bot_move(ANA, "devoted").give is give


def test_a_case_s_measures():
    case = Script(3, acts=1).opens(ANA, 1).disagrees(BEN, 6).rolls(6, 1).treats()
    case.takes(BEN, 1, give=True).takes(PATIENT, 6).meets_fate()
    for face in (1, 6):
        case.rolls(face).play(case.seen.whose_go[0], moves.TellOutcome())
        if case.seen.step is Step.TWIST:
            case.play(PATIENT, moves.TellTwist())
    end = case.finishes().state
    assert [each.name for each in GAME.endings if each.of(end)] == ["death"]
    assert {each.name: each.of(end) for each in GAME.measures} == pytest.approx(
        {"happy_issues": 2 / 3, "left_out": 1 / 3, "scene_dice": 2, "overturned": 1}
    )


def test_a_playtests_fates_follow_the_dice():
    result = compare("ward", {"better_from": 6}, games=200)
    assert result.before.measures["death"].value > 0.1
    assert result.changes["recovery"].verdict == "down"
    assert result.changes["death"].verdict == "up"
