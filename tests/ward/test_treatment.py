"""W10 to W17: the treatment scene, and the relapse."""

import pytest

from tablegames.engine import Refusal
from tablegames.ward import moves
from tablegames.ward.state import Step, Tally
from tests.ward.cases import ANA, BEN, CAL, DEE, PATIENT, Script


@pytest.fixture
def one_doctor():
    """Ben and the patient, with four dice."""
    return Script().opens(ANA, 1).agrees(CAL, 1).disagrees(BEN, 6, 6).rolls(1, 3, 4, 6).treats()


def test_w10_the_scene_holds_the_patient_the_holder_and_the_winning_backers():
    case = Script(6).opens(ANA, 1).agrees(BEN, 1).disagrees(CAL, 6, 6).rolls(6, 6, 6, 6)
    case.disagrees("s6", 1, 1, 1, 1).play(CAL, moves.Scorn())
    assert case.agrees(DEE, 2).treats().seen.scene == (PATIENT, CAL, DEE)
    for extra in (ANA, BEN, "s6"):
        with pytest.raises(Refusal, match="W10"):
            case.play(PATIENT, moves.Pick(extra))


def test_w11_the_doctors_in_the_scene_test_or_treat():
    case = Script(3).opens(ANA, 1).agrees(BEN, 2)
    assert case.waiting.seats == (ANA, BEN)
    case.play(BEN, moves.Treat("Leeches"))
    assert case.seen.act.treatment == "Leeches"


@pytest.mark.parametrize(("first", "last"), [(PATIENT, ANA), (ANA, PATIENT)])
def test_w12_everyone_in_the_scene_has_an_issue_before_any_die_is_taken(first, last):
    case = Script(3).opens(ANA, 1).agrees(BEN, 2)
    case.play(ANA, moves.Treat())
    for player in (BEN, first):
        case.play(player, moves.StateIssue())
    with pytest.raises(Refusal, match="W13"):
        case.play(PATIENT, moves.Pick(BEN))
    case.play(last, moves.StateIssue())
    assert case.seen.step is Step.PICK


def test_w12_an_issue_lasts_the_whole_case_and_may_be_reworded():
    case = Script().acts((ANA, 5, False))
    case.play(ANA, moves.RewordIssue("Debts"))
    case.play(PATIENT, moves.Relapse())
    case.opens(ANA, 1).agrees(BEN, 2).agrees(CAL, 3).play(ANA, moves.Treat())
    assert case.waiting.seats == (BEN, CAL)
    assert (case.seen.player(ANA).issue, case.seen.player(ANA).kept) == ("Debts", Tally(1, 0))
    with pytest.raises(Refusal, match="W12"):
        case.play(ANA, moves.StateIssue("Another"))
    with pytest.raises(Refusal, match="W12"):
        case.play(BEN, moves.RewordIssue("Too soon"))


def test_w12_rewording_runs_out_for_one_player_and_the_case_can_still_end():
    case = Script().acts((ANA, 5, False))
    for number in range(1, 21):
        case.play(ANA, moves.RewordIssue(f"Draft {number}"))
    with pytest.raises(Refusal, match="20 times"):
        case.play(ANA, moves.RewordIssue("One more"))
    case.play(PATIENT, moves.RewordIssue("Mine"))
    assert case.finishes().over
    assert [case.seen.player(seat).issue for seat in (ANA, PATIENT)] == ["Draft 20", "Mine"]


def test_w12_a_doctor_who_was_never_in_a_scene_states_an_issue_at_the_ending():
    case = Script().acts(*[(ANA, 5, True)] * 3)
    case.play(PATIENT, moves.TellFate())
    assert (case.seen.step, case.waiting.seats) == (Step.LATE_ISSUES, (BEN, CAL))


def test_w13_patient_doctor_doctor_patient_is_legal(one_doctor):
    one_doctor.takes(PATIENT, 1).takes(BEN, 3).takes(BEN, 4).takes(PATIENT, 6)
    assert [die.player for die in one_doctor.seen.act.taken] == [PATIENT, BEN, BEN, PATIENT]


def test_w13_opening_with_doctor_doctor_is_not(one_doctor):
    assert one_doctor.takes(BEN, 1).seen.may_be_picked == (PATIENT,)
    with pytest.raises(Refusal, match="W13"):
        one_doctor.play(PATIENT, moves.Pick(BEN))


def test_w13_only_the_patient_picks(one_doctor):
    with pytest.raises(Refusal, match="W13"):
        one_doctor.play(BEN, moves.Pick(BEN))


def test_w13_picks_are_counted_afresh_in_each_scene():
    case = Script().acts((ANA, 5, False), (ANA, 2, False))
    assert case.seen.player(ANA).kept == Tally(1, 1)


def test_w13_a_die_that_is_given_away_counts_as_a_pick(one_doctor):
    assert one_doctor.takes(BEN, 6, give=True).seen.may_be_picked == (PATIENT,)


def test_w14_the_picked_player_chooses_a_die_as_it_lies(one_doctor):
    one_doctor.play(PATIENT, moves.Pick(BEN))
    for player, face in ((BEN, 5), (PATIENT, 4)):
        with pytest.raises(Refusal, match="W14"):
            one_doctor.play(player, moves.Take(face))
    one_doctor.play(BEN, moves.Take(4))
    assert one_doctor.seen.act.pool == (1, 3, 6)


def test_w14_the_patient_always_keeps_it(one_doctor):
    with pytest.raises(Refusal, match="W14"):
        one_doctor.takes(PATIENT, 6, give=True)


def test_w15_kept_dice_change_an_issue_and_given_dice_the_condition(one_doctor):
    seen = one_doctor.takes(PATIENT, 6).takes(BEN, 3, give=True).takes(BEN, 4).seen
    assert seen.condition == Tally(better=0, worse=1)
    assert seen.player(PATIENT).kept == seen.player(BEN).kept == Tally(better=1, worse=0)


def test_w15_each_die_is_narrated_before_the_next_is_picked(one_doctor):
    one_doctor.play(PATIENT, moves.Pick(BEN))
    with pytest.raises(Refusal, match="W13"):
        one_doctor.play(PATIENT, moves.Pick(PATIENT))
    one_doctor.play(BEN, moves.Take(6, words="A letter comes"))
    assert (one_doctor.seen.step, one_doctor.seen.last_die.words) == (Step.PICK, "A letter comes")


def test_w15_a_worse_die_given_may_add_one_symptom(one_doctor):
    one_doctor.takes(BEN, 1, give=True)
    with pytest.raises(Refusal, match="W15"):
        one_doctor.play(BEN, moves.ClearSymptom(0))
    one_doctor.play(BEN, moves.AddSymptom("Antlers"))
    assert [each.words for each in one_doctor.seen.symptoms if each.words] == ["Hiccups", "Antlers"]
    with pytest.raises(Refusal, match="W15"):
        one_doctor.play(BEN, moves.AddSymptom("More antlers"))


def test_w15_a_better_die_given_may_remove_a_symptom(one_doctor):
    one_doctor.takes(BEN, 6, give=True)
    for number in (-1, 9):
        with pytest.raises(Refusal, match="W15"):
            one_doctor.play(PATIENT, moves.ClearSymptom(number))
    one_doctor.play(PATIENT, moves.ClearSymptom(0))
    assert [each.words for each in one_doctor.seen.symptoms if each.cleared] == ["Hiccups"]


def test_w15_a_kept_die_changes_no_symptom(one_doctor):
    with pytest.raises(Refusal, match="W15"):
        one_doctor.takes(PATIENT, 6).play(PATIENT, moves.ClearSymptom(0))


def test_w15_the_symptoms_change_before_the_next_pick_or_not_at_all(one_doctor):
    one_doctor.takes(BEN, 1, give=True).play(PATIENT, moves.Pick(PATIENT))
    with pytest.raises(Refusal, match="W15"):
        one_doctor.play(PATIENT, moves.AddSymptom("Too late"))


def test_w16_the_scene_ends_with_the_pool_even_if_somebody_was_never_picked():
    assert Script().opens(ANA, 4).treats().takes(PATIENT, 4).seen.step is Step.RELAPSE


def test_w16_tallies_carry_across_the_acts():
    seen = Script().acts((ANA, 4, True), (ANA, 3, True), (ANA, 6, True)).seen
    assert seen.condition == Tally(better=2, worse=1)


def test_w17_the_patient_relapses_after_acts_one_and_two_and_it_adds_no_die():
    case = Script()
    for act in (1, 2):
        assert case.acts((ANA, 6, True)).waiting.seats == (PATIENT,)
        case.play(PATIENT, moves.Relapse("Antlers"))
        assert (case.seen.condition, case.seen.act.pool) == (Tally(act, 0), ())
    with pytest.raises(Refusal, match="W17"):
        case.acts((ANA, 6, True)).play(PATIENT, moves.Relapse())
