"""A case's length: the estimate, going to the ending, and the moves that decide nothing."""

from random import Random

import pytest

from tablegames.engine import FACILITATOR, Match, Refusal
from tablegames.ward import GAME, moves
from tablegames.ward.faces import MAX_FACES
from tablegames.ward.pace import formality, seconds_left
from tablegames.ward.state import Step, Tally
from tests.ward.cases import ANA, BEN, PATIENT, Script


def all_agree(case):
    seat = case.waiting.seats[0]
    return seat, moves.Agree() if case.state.step is Step.ANSWERS else case.bot_move(seat, "random")


@pytest.mark.parametrize(("acts", "speeches", "picks"), [(1, 25, 4), (2, 35, 8), (3, 45, 12)])
def test_the_estimate_is_a_teaser_and_each_speech_and_pick(acts, speeches, picks):
    assert seconds_left(Script(5, acts=acts).state) == 60 + 30 * speeches + 10 * picks


@pytest.mark.parametrize("rules", [{}, {"opening_dice": 2, "agreeing_dice": 2, "largest_pool": 5}])
def test_while_all_agree_each_move_takes_its_own_time_off_the_estimate(rules):
    case = Script(5, **rules)
    while not case.over:
        before, (seat, move) = seconds_left(case.state), all_agree(case)
        case.play(seat, move)
        case.settle()
        no_twist = isinstance(move, moves.TellOutcome) and case.state.step is not Step.TWIST
        expected = {moves.Tease: 60, moves.Pick: 10}.get(type(move), 60 if no_twist else 30)
        assert before - seconds_left(case.state) == expected
    assert seconds_left(case.state) == 0


def test_w3_from_any_point_the_ending_counts_the_dice_taken_and_resolves_every_issue():
    whole = Script(5, acts=2).finishes()
    for position in range(len(whole.log) + 1):
        case = Match(GAME, whole.setup, position)
        for entry in whole.log[:position]:
            case.enter(entry.seat, entry.move)
        before = case.state
        if before.fate:
            with pytest.raises(Refusal, match="reached its ending"):
                case.play(FACILITATOR, moves.GoToEnding())
            continue
        case.play(FACILITATOR, moves.GoToEnding())
        takes = [entry.move for entry in case.log if isinstance(entry.move, moves.Take)]
        lead = sum(1 if take.face > 3 else -1 for take in takes if take.give)
        assert case.state.fate == ("recovery" if lead > 0 else "death" if lead else "no_cure")
        case.undo()
        assert case.state == before
        case.redo()
        case.play_out("random")
        assert case.result.outcomes.keys() == set(case.setup.seats)
        assert len(case.state.issues) == 5


def test_w3_only_the_facilitator_goes_to_the_ending():
    with pytest.raises(Refusal, match="Only the facilitator"):
        Script().play(PATIENT, moves.GoToEnding())


def test_w18_in_a_case_cut_short_the_last_act_with_a_die_taken_decides():
    case = Script(last_act_decides=True).acts((ANA, 1, True), (ANA, 6, True))
    case.play(PATIENT, moves.Relapse())
    case.opens(ANA, 2).play(FACILITATOR, moves.GoToEnding())
    assert (case.seen.deciding_act, case.seen.deciding_dice) == (2, Tally(1, 0))
    assert case.seen.fate == "recovery"


@pytest.mark.parametrize("seats", [3, 5, 8])
def test_a_formality_is_legal_and_leaves_nothing_to_choose_but_words(seats):
    case, rng, found = Script(seats, short_scenes=True).finishes(), Random(0), 0
    for position in range(len(case.log)):
        case.position = position
        if made := formality(case.state):
            found += 1
            after = GAME.apply(case.state, *made)
            assert after.fate == case.state.fate
            for _ in range(4):
                other = GAME.bots["random"](case.view(made[0]), rng)
                fields = set(other.__struct_fields__) - {"words"}
                assert all(getattr(other, name) == getattr(made[1], name) for name in fields)
    assert found > 5


def test_w2_only_the_patient_changes_their_face_and_not_for_ever():
    case = Script().opens(ANA, 4)
    with pytest.raises(Refusal, match="Only the patient"):
        case.play(BEN, moves.Portray("cat"))
    with pytest.raises(Refusal, match="at most 8023 characters"):
        case.play(PATIENT, moves.Portray(drawing="x" * 9000))
    for _ in range(MAX_FACES):
        case.play(PATIENT, moves.Portray("frog"))
    assert (case.seen.face, case.seen.step) == ("frog", Step.ANSWERS)
    with pytest.raises(Refusal, match="10 times"):
        case.play(PATIENT, moves.Portray("cat"))
