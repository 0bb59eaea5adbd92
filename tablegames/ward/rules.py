"""A case from end to end: W1 and W2, and which clause governs each move.

W3 and whose go it is are in `turns`. The clauses of an act are in `diagnosis` (W4 to W9) and
`treatment` (W10 to W17), and the rest in `ending` (W18 to W20). Gentle endings (W21) change only
words, which are in `settings`.
"""

from random import Random

from msgspec.structs import replace

from tablegames.engine import Dice, Move, Refusal, SeatId, Waiting, require, roll

from . import diagnosis, ending, moves, treatment, turns
from .faces import MAX_FACES
from .state import Case, Issue, Result, Step, WardSetup

_ROLLS = {
    Step.POOL_ROLL: diagnosis.roll_into_pool,
    Step.CHALLENGE_ROLL: diagnosis.roll_challenge,
    Step.WINNERS_ROLL: diagnosis.roll_new_pool,
    Step.LAST_ROLL: ending.roll_last_dice,
}


def start(setup: WardSetup) -> Case:
    """W1: one player is the patient, and the rest are doctors."""
    patient = setup.patient or setup.seats[0]
    require(patient in setup.seats, "The patient must be one of the players.", "W1")
    carried = {issue.player: issue for issue in setup.carried if issue.player in setup.seats}
    require(
        setup.opening_dice <= setup.largest_pool,
        f"A pool of at most {setup.largest_pool} cannot open with {setup.opening_dice} dice.",
        "W4",
    )
    doctors = tuple([seat for seat in setup.seats if seat != patient])
    return Case(setup, patient, doctors, issues=tuple(carried.values()))


def waiting_for(case: Case) -> Waiting:
    part, together = turns.part_of(case.step, len(case.acts)), turns.stretch(case)
    awaited = turns.whose_go(case)
    if dice := turns.dice_to_roll(case):
        return Waiting(part, chance=True, dice=dice, together=together, roller=awaited[0])
    return Waiting(part, awaited, turns.may_also_move(case, awaited), together=together)


def chance(case: Case, rng: Random) -> Dice:
    return roll(turns.dice_to_roll(case), rng)


def apply(case: Case, seat: SeatId, move: Move) -> Case:
    turns.check_turn(case, seat, move)
    match move:  # The three commonest come first.
        case Dice():
            return _ROLLS[case.step](case, move.faces)
        case moves.Pick():
            return treatment.pick(case, move)
        case moves.Take():
            return treatment.take(case, seat, move)
        case moves.Tease():
            return _tease(case, move)
        case moves.Propose():
            return diagnosis.propose(case, seat, move)
        case moves.Agree():
            return diagnosis.agree(case, seat, move)
        case moves.Disagree():
            return diagnosis.disagree(case, seat, move)
        case moves.Scorn():
            return diagnosis.scorn(case, move)
        case moves.PassGo():
            return diagnosis.pass_go(case, move)
        case moves.Treat():
            return treatment.treat(case, move)
        case moves.StateIssue():
            return _state_issue(case, Issue(seat, move.words))
        case moves.RewordIssue():
            return treatment.reword_issue(case, seat, move)
        case moves.AddSymptom():
            return treatment.add_symptom(case, seat, move)
        case moves.ClearSymptom():
            return treatment.clear_symptom(case, seat, move)
        case moves.Relapse():
            return treatment.relapse(case, move)
        case moves.TellFate():
            return ending.tell_fate(case, move)
        case moves.TellOutcome():
            return ending.tell_outcome(case, move)
        case moves.TellTwist():
            return ending.tell_twist(case, move)
        case moves.Portray():
            return _portray(case, seat, move)
        case moves.GoToEnding():
            return ending.go_to_ending(case)
    raise Refusal("That is not a move in Diagnostic Ward.")


def result(case: Case) -> Result:
    outcomes = {end.player: end.outcome for end in case.endings}
    return Result(case.patient, case.fate, case.condition, outcomes)


def play_again(case: Case) -> WardSetup:
    """W1: the next player is the patient. W19: an unresolved issue carries into that case."""
    seats = case.setup.seats
    unresolved = {end.player for end in case.endings if end.outcome == "unresolved"}
    return replace(
        case.setup,
        patient=seats[(seats.index(case.patient) + 1) % len(seats)],
        carried=tuple(issue for issue in case.issues if issue.player in unresolved),
    )


def _tease(case: Case, move: moves.Tease) -> Case:
    """W2: the patient opens with a teaser that shows the character and the affliction."""
    case = replace(case, kind=move.kind, character=move.character, affliction=move.symptom)
    case = replace(case, face=move.face, drawing=move.drawing)
    return case.with_symptom(move.symptom).at(Step.OPENING)


def _portray(case: Case, seat: SeatId, move: moves.Portray) -> Case:
    require(seat == case.patient, "Only the patient chooses the patient's face.", "W2")
    require(case.step is not Step.TEASER, "The first face comes with the teaser.", "W2")
    require(case.faces_shown < MAX_FACES, f"A face can change {MAX_FACES} times at most.", "W2")
    return replace(case, face=move.face, drawing=move.drawing, faces_shown=case.faces_shown + 1)


def _state_issue(case: Case, issue: Issue) -> Case:
    case = replace(case, issues=(*case.issues, issue))
    return treatment.begin_picks(case) if case.step is Step.ISSUES else ending.next_ending(case)
