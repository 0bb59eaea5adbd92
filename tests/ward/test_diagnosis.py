"""W1 to W9: the case, and the diagnosis."""

from itertools import groupby

import pytest

from tablegames.engine import FACILITATOR, Refusal
from tablegames.ward import GAME, moves
from tablegames.ward.state import Diagnosis, Step
from tests.ward.cases import ANA, BEN, CAL, DEE, PATIENT, Script


@pytest.mark.parametrize("players", [3, 8])
def test_w1_three_to_eight_play(players):
    assert len(Script(players).state.setup.seats) == players


@pytest.mark.parametrize("players", [2, 9])
def test_w1_other_sizes_are_refused(players):
    with pytest.raises(Refusal, match="3 to 8"):
        Script(players)


def test_w1_one_player_is_the_patient_and_the_rest_are_doctors():
    assert Script().state.patient == PATIENT
    assert Script(patient=BEN).state.doctors == (PATIENT, ANA, CAL)
    with pytest.raises(Refusal, match="W1"):
        Script(patient="nobody")


@pytest.mark.parametrize(("patient", "after"), [("", ANA), (ANA, BEN), (CAL, PATIENT)])
def test_w1_the_next_case_passes_the_patients_role_on(patient, after):
    setup = GAME.play_again(Script(patient=patient, short_scenes=True).finishes().state)
    assert (setup.patient, setup.short_scenes) == (after, True)


@pytest.mark.parametrize("kind", ["ordinary_patient", "extraordinary_patient"])
def test_w2_the_patient_opens_with_a_teaser_of_either_kind(kind):
    case = Script()
    assert case.waiting.seats == (PATIENT,)
    case.play(PATIENT, moves.Tease(kind, "A troll", "Hiccups"))
    seen = case.seen
    assert (seen.kind, seen.character, seen.symptoms[0].words) == (kind, "A troll", "Hiccups")


def test_w3_three_acts_follow_each_a_diagnosis_and_then_a_treatment():
    case = Script().finishes()
    steps = (case.waiting_at(position).step for position in range(case.position + 1))
    assert [step for step, _ in groupby(steps)] == [
        "Teaser",
        *("Act 1: diagnosis", "Act 1: treatment", "Act 1: relapse"),
        *("Act 2: diagnosis", "Act 2: treatment", "Act 2: relapse"),
        *("Act 3: diagnosis", "Act 3: treatment"),
        *("Ending: the patient's fate", "Ending: personal issues", "Case closed"),
    ]


@pytest.mark.parametrize("doctor", [ANA, BEN, CAL])
def test_w4_any_doctor_opens_and_holds_a_pool_of_one_die(doctor):
    act = Script().opens(doctor, 4, "A curse").seen.act
    assert (act.pool, act.diagnoses) == ((4,), (Diagnosis(doctor, "A curse"),))


def test_w4_a_diagnosis_is_opened_once():
    with pytest.raises(Refusal, match="W4"):
        Script().opens(ANA, 4).play(BEN, moves.Propose())


def test_w5_agreeing_adds_a_symptom_and_one_die_and_the_rest_lie():
    seen = Script().opens(ANA, 4).agrees(CAL, 2, "Spots").agrees(BEN, 6).seen
    assert seen.act.pool == (4, 2, 6)
    assert seen.act.diagnoses[-1].backers == (CAL, BEN)
    assert seen.symptoms[1].words == "Spots"


def test_w5_each_doctor_answers_once():
    case = Script().acts((ANA, 4, False))
    case.play(PATIENT, moves.Relapse())
    case.opens(BEN, 4).agrees(ANA, 2)
    with pytest.raises(Refusal, match="W5"):
        case.play(ANA, moves.Disagree())


def test_w5_answers_may_cross_only_while_the_diagnosis_stands():
    case = Script(5).opens(ANA, 1)
    first = case.waiting.together
    assert case.agrees(BEN, 1).waiting.together == first
    assert case.disagrees(CAL, 6, 6).rolls(1, 1, 1, 1).waiting.together not in ("", first)


@pytest.mark.parametrize(("faces", "holder"), [((6, 2), CAL), ((6, 1), ANA), ((1, 1), ANA)])
def test_w6_only_a_strictly_higher_total_wins(faces, holder):
    case = Script().opens(ANA, 3).agrees(BEN, 4).disagrees(CAL, *faces)
    assert case.seen.act.diagnoses[-1].holder == holder


def test_w6_a_challenge_rolls_as_many_dice_as_the_pool_holds():
    with pytest.raises(Refusal, match="2 dice, not 1"):
        Script().opens(ANA, 3).agrees(BEN, 4).disagrees(CAL, 6)


def test_w7_a_winner_rolls_every_die_again_as_the_new_pool():
    case = Script().opens(ANA, 3).agrees(BEN, 4).disagrees(CAL, 6, 6, cause="Beans")
    assert case.waiting.dice == 4
    act = case.rolls(1, 2, 3, 5).seen.act
    assert (act.pool, act.diagnoses[-1]) == ((1, 2, 3, 5), Diagnosis(CAL, "Beans"))


@pytest.mark.parametrize(("short_scenes", "dice"), [(False, 64), (True, 1)])
def test_w7_eight_seats_reach_64_dice_unless_scenes_are_short(short_scenes, dice):
    case = Script(8, short_scenes=short_scenes).opens(ANA, 1)
    for doctor in case.seen.whose_go:
        case.disagrees(doctor, *[6] * len(case.seen.act.pool))
        case.rolls(*[1] * case.waiting.dice)
    assert len(case.seen.act.pool) == dice


def test_w8_the_holder_scorns_a_loser_and_the_pool_is_unchanged():
    case = Script().opens(ANA, 5).disagrees(BEN, 2)
    assert case.waiting.seats == (ANA,)
    case.play(ANA, moves.Scorn("Count the legs."))
    assert (case.seen.act.pool, case.seen.act.goes[-1].scorn) == ((5,), "Count the legs.")


def test_w9_diagnosis_ends_after_one_go_each_even_for_an_overturned_opener():
    case = Script().opens(ANA, 1).disagrees(BEN, 6).rolls(2, 3)
    assert case.waiting.seats == (CAL,)
    assert case.agrees(CAL, 4).seen.step is Step.TREATMENT


def test_w9_only_the_facilitator_passes_an_absent_doctor():
    case = Script(5).opens(ANA, 1)
    with pytest.raises(Refusal, match="facilitator"):
        case.play(BEN, moves.PassGo(DEE))
    case.play(FACILITATOR, moves.PassGo(DEE))
    assert (case.waiting.seats, case.seen.act.pool) == ((BEN, CAL), (1,))
    for seat in (DEE, ANA, PATIENT):
        with pytest.raises(Refusal, match="W9"):
            case.play(FACILITATOR, moves.PassGo(seat))


def test_w9_the_last_doctor_who_could_open_cannot_be_passed():
    case = Script(3)
    case.play(PATIENT, moves.Tease())
    case.play(FACILITATOR, moves.PassGo(ANA))
    with pytest.raises(Refusal, match="Somebody must open"):
        case.play(FACILITATOR, moves.PassGo(BEN))
    assert case.opens(BEN, 3).seen.step is Step.TREATMENT
