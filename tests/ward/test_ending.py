"""W18 to W21: the patient's fate, and how each issue resolves."""

import re

import pytest

from tablegames.engine import Match, Refusal
from tablegames.ward import GAME, moves
from tablegames.ward.ending import outcome_of
from tablegames.ward.settings import shipped
from tablegames.ward.state import Step, Tally
from tests.ward.cases import ANA, BEN, PATIENT, Script

BETTER, WORSE = (ANA, 4, True), (ANA, 3, True)
KEEPS_BETTER, KEEPS_WORSE = (ANA, 4, False), (ANA, 3, False)


@pytest.mark.parametrize(
    ("dice", "fate"),
    [
        ((BETTER, BETTER, WORSE), "recovery"),
        ((WORSE, WORSE, BETTER), "death"),
        ((BETTER, WORSE, KEEPS_BETTER), "no_cure"),
        (((PATIENT, 6, False),) * 3, "no_cure"),
    ],
)
def test_w18_the_conditions_dice_from_all_three_acts_decide_the_fate(dice, fate):
    assert Script().acts(*dice).seen.fate == fate


@pytest.mark.parametrize("choice", ["manageable", "terminal"])
def test_w18_with_no_cure_the_patient_chooses(choice):
    case = Script().acts(BETTER, WORSE, KEEPS_BETTER)
    with pytest.raises(Refusal, match="W18"):
        case.meets_fate()
    assert case.meets_fate(choice).seen.fate == choice


def test_w18_otherwise_there_is_no_choice():
    with pytest.raises(Refusal, match="W18"):
        Script().acts(WORSE, WORSE, WORSE).meets_fate("manageable")


def test_w18_by_option_only_act_three_counts_for_the_fate_but_not_for_issues():
    case = Script(last_act_decides=True).acts(WORSE, WORSE, BETTER).meets_fate()
    assert case.seen.fate == "recovery"
    assert case.rolls(1).seen.player(ANA).ending.outcome == "not_all_bad"


def test_w19_kept_dice_are_compared_with_the_whole_case_even_if_the_last_act_decides():
    case = Script(last_act_decides=True).acts(BETTER, (ANA, 6, False), WORSE).meets_fate()
    assert case.seen.player(ANA).ending.outcome == "complicated"


@pytest.mark.parametrize(
    ("issue", "condition", "outcome"),
    [
        ((2, 1), (1, 5), "fine"),
        ((2, 1), (2, 0), "complicated"),
        ((2, 1), (3, 0), "complicated"),
        ((1, 2), (0, 2), "not_all_bad"),
        ((1, 2), (0, 3), "not_all_bad"),
        ((1, 2), (5, 1), "all_bad"),
        ((2, 2), (0, 0), "unresolved"),
    ],
)
def test_w19_an_issue_is_compared_with_the_condition(issue, condition, outcome):
    assert outcome_of(Tally(*issue), Tally(*condition)) == outcome


@pytest.mark.parametrize(
    ("dice", "twisted"),
    [
        ((KEEPS_BETTER, KEEPS_BETTER, BETTER), False),
        ((KEEPS_BETTER, BETTER, BETTER), True),
        ((KEEPS_WORSE, WORSE, WORSE), True),
        ((KEEPS_WORSE, KEEPS_WORSE, WORSE), False),
        ((KEEPS_WORSE, KEEPS_BETTER, WORSE), True),
    ],
)
def test_w19_each_player_tells_their_outcome_and_the_patient_any_twist(dice, twisted):
    case = Script().acts(*dice).meets_fate()
    assert case.waiting.seats == (ANA,)
    case.play(ANA, moves.TellOutcome())
    assert case.waiting.seats == ((PATIENT,) if twisted else ())


def test_w19_the_patients_issue_resolves_whatever_the_fate_with_their_own_twist():
    case = Script(3).acts(WORSE, WORSE, (PATIENT, 1, False)).meets_fate()
    for doctor in (ANA, BEN):
        case.rolls(6).play(doctor, moves.TellOutcome())
    case.play(PATIENT, moves.TellOutcome())
    case.play(PATIENT, moves.TellTwist("A fine statue"))
    assert case.over
    assert (case.seen.fate, case.seen.player(PATIENT).ending.twist) == ("death", "A fine statue")


def test_w19_only_an_unresolved_issue_carries_into_the_next_case():
    case = Script().acts(KEEPS_WORSE, KEEPS_BETTER, BETTER).finishes()
    players = Match(GAME, GAME.play_again(case.state)).view().players
    assert [(p.seat, p.issue) for p in players if p.issue] == [(ANA, f"Issue of {ANA}")]
    assert all(player.kept == Tally() for player in players)


@pytest.mark.parametrize(
    ("given", "face", "outcome"),
    [
        (BETTER, 4, "complicated"),
        (BETTER, 3, "all_bad"),
        (WORSE, 4, "fine"),
        (WORSE, 3, "not_all_bad"),
    ],
)
def test_w20_a_player_who_kept_no_die_rolls_one(given, face, outcome):
    case = Script().acts(given, given, given).meets_fate()
    assert (case.seen.step, case.waiting.dice) == (Step.LAST_ROLL, 1)
    assert case.rolls(face).seen.player(ANA).ending.outcome == outcome
    assert sum((case.seen.condition.better, case.seen.condition.worse)) == 3


def test_w21_gentle_endings_are_the_same_table_in_words_that_kill_nobody():
    assert Script(gentle_endings=True).acts(WORSE, WORSE, WORSE).seen.fate == "death"
    fatal = re.compile(r"\b(die|dies|dead|death|terminal|too late|time is short)\b")
    for fate in ("death", "terminal"):
        assert fatal.search(" ".join(shipped().fate_in_words(fate, gentle=False).values()))
        gentle = (
            *shipped().fate_in_words(fate, gentle=True).values(),
            *shipped().ideas(f"fates.{fate}"),
        )
        assert not fatal.search(" ".join(gentle))
