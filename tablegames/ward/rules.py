"""A case from end to end: W1 to W3, whose go it is, and which clause governs each move.

The clauses of an act are in `diagnosis` (W4 to W9) and `treatment` (W10 to W17), and the rest in
`ending` (W18 to W20). Gentle endings (W21) change only words, which are in `content`.
"""

from random import Random

from msgspec.structs import replace

from tablegames.engine import Dice, Move, Refusal, SeatId, Value, Waiting, require, roll

from . import diagnosis, ending, moves, treatment
from .state import Case, Fate, Issue, Outcome, Step, Tally, WardSetup

_TURNS: dict[type[Move], tuple[tuple[Step, ...], str, str]] = {
    moves.Tease: ((Step.TEASER,), "The patient opens the case with a teaser, once.", "W2"),
    moves.Propose: ((Step.OPENING,), "One doctor opens each act's diagnosis.", "W4"),
    moves.Agree: ((Step.ANSWERS,), "Each other doctor answers an open diagnosis once.", "W5"),
    moves.Disagree: ((Step.ANSWERS,), "Each other doctor answers an open diagnosis once.", "W5"),
    moves.Scorn: ((Step.SCORN,), "Scorn is for the holder, after a lost challenge.", "W8"),
    moves.Treat: ((Step.TREATMENT,), "The doctors in the scene treat, after a diagnosis.", "W11"),
    moves.StateIssue: (
        (Step.ISSUES, Step.LATE_ISSUES),
        "A player states one issue, in their first scene or at the ending.",
        "W12",
    ),
    moves.Pick: ((Step.PICK,), "The patient picks, when the scene is ready for a die.", "W13"),
    moves.Take: ((Step.TAKE,), "Only the player who was picked takes a die.", "W14"),
    moves.Relapse: ((Step.RELAPSE,), "The patient relapses after acts 1 and 2.", "W17"),
    moves.TellFate: ((Step.FATE,), "The patient tells their fate after act 3.", "W18"),
    moves.TellOutcome: ((Step.OUTCOME,), "Each player tells their own outcome, in turn.", "W19"),
    moves.TellTwist: ((Step.TWIST,), "The patient adds a twist to a mixed outcome.", "W19"),
}
"""The steps at which an awaited player may make each move, and what anyone else is told."""


def start(setup: WardSetup) -> Case:
    """W1: one player is the patient, and the rest are doctors."""
    patient = setup.patient or setup.seats[0]
    require(patient in setup.seats, "The patient must be one of the players.", "W1")
    carried = {issue.player: issue for issue in setup.carried if issue.player in setup.seats}
    return Case(setup, patient, issues=tuple(carried.values()))


def play_again(case: Case) -> WardSetup:
    """W1: the next player is the patient. W19: an unresolved issue carries into that case."""
    seats = case.setup.seats
    unresolved = {end.player for end in case.endings if end.outcome == "unresolved"}
    return replace(
        case.setup,
        patient=seats[(seats.index(case.patient) + 1) % len(seats)],
        carried=tuple(issue for issue in case.issues if issue.player in unresolved),
    )


def tease(case: Case, move: moves.Tease) -> Case:
    """W2: the patient opens with a teaser that shows the character and the affliction."""
    case = replace(case, kind=move.kind, character=move.character, affliction=move.symptom)
    return case.with_symptom(move.symptom).at(Step.OPENING)


def part_of(case: Case) -> str:
    """W3: three acts follow the teaser, each a diagnosis and then a treatment."""
    match case.step:
        case Step.TEASER:
            return "Teaser"
        case Step.TREATMENT | Step.ISSUES | Step.PICK | Step.TAKE:
            return f"Act {len(case.acts)}: treatment"
        case Step.RELAPSE:
            return f"Act {len(case.acts)}: relapse"
        case Step.FATE:
            return "Ending: the patient's fate"
        case Step.LATE_ISSUES | Step.LAST_ROLL | Step.OUTCOME | Step.TWIST:
            return "Ending: personal issues"
        case Step.OVER:
            return "Case closed"
        case _:
            return f"Act {len(case.acts)}: diagnosis"


def whose_go(case: Case) -> tuple[SeatId, ...]:
    """Who speaks next, or who rolls."""
    match case.step:
        case Step.TEASER | Step.PICK | Step.RELAPSE | Step.FATE | Step.TWIST:
            return (case.patient,)
        case Step.OPENING | Step.ANSWERS:
            return diagnosis.yet_to_go(case)
        case Step.POOL_ROLL | Step.CHALLENGE_ROLL | Step.WINNERS_ROLL:
            return (case.act.goes[-1].doctor,)
        case Step.SCORN:
            return (case.diagnosis.holder,)
        case Step.TREATMENT:
            return (case.diagnosis.holder, *case.diagnosis.backers)
        case Step.ISSUES:
            return case.without_issue(treatment.scene(case))
        case Step.TAKE:
            return (case.picked,)
        case Step.LATE_ISSUES:
            return case.without_issue(case.doctors)
        case Step.LAST_ROLL:
            return ending.yet_to_end(case)[:1]
        case Step.OUTCOME:
            return (case.endings[-1].player,)
        case Step.OVER:
            return ()


def dice_to_roll(case: Case) -> int:
    match case.step:
        case Step.POOL_ROLL | Step.LAST_ROLL:
            return 1
        case Step.CHALLENGE_ROLL:
            return len(case.act.pool)
        case Step.WINNERS_ROLL:
            return diagnosis.winners_dice(case)
        case _:
            return 0


def waiting_for(case: Case) -> Waiting:
    part, together = part_of(case), _stretch(case)
    if dice := dice_to_roll(case):
        return Waiting(part, chance=True, dice=dice, together=together)
    seats = whose_go(case)
    may_move = {*treatment.may_reword(case), *treatment.may_change_symptoms(case)}
    also = tuple(seat for seat in case.setup.seats if seat in may_move and seat not in seats)
    return Waiting(part, seats, also, together=together)


def _stretch(case: Case) -> str:
    """Answers to one diagnosis may cross, as may issues; and rewording outdates nobody's page."""
    act = f"act {len(case.acts)}"
    match case.step:
        case Step.OVER:
            return ""
        case Step.ANSWERS | Step.POOL_ROLL | Step.CHALLENGE_ROLL | Step.WINNERS_ROLL | Step.SCORN:
            return f"{act}, diagnosis {len(case.act.diagnoses)}"
        case _:
            return f"{act}, {case.step} {len(case.act.taken) + len(case.endings)}"


def chance(case: Case, rng: Random) -> Dice:
    return roll(dice_to_roll(case), rng)


def apply(case: Case, seat: SeatId, move: Move) -> Case:
    if type(move) in _TURNS:
        steps, reason, clause = _TURNS[type(move)]
        require(case.step in steps and seat in whose_go(case), reason, clause)
    match move:
        case Dice():
            return _roll(case, move.faces)
        case moves.Tease():
            return tease(case, move)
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
        case moves.Pick():
            return treatment.pick(case, move)
        case moves.Take():
            return treatment.take(case, seat, move)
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
    raise Refusal("That is not a move in Diagnostic Ward.")


def _roll(case: Case, faces: tuple[int, ...]) -> Case:
    return {
        Step.POOL_ROLL: diagnosis.roll_into_pool,
        Step.CHALLENGE_ROLL: diagnosis.roll_challenge,
        Step.WINNERS_ROLL: diagnosis.roll_new_pool,
        Step.LAST_ROLL: ending.roll_last_die,
    }[case.step](case, faces)


def _state_issue(case: Case, issue: Issue) -> Case:
    case = replace(case, issues=(*case.issues, issue))
    return treatment.begin_picks(case) if case.step is Step.ISSUES else ending.next_ending(case)


class Result(Value):
    patient: SeatId
    fate: Fate | None
    condition: Tally
    outcomes: dict[SeatId, Outcome]


def result(case: Case) -> Result:
    outcomes = {end.player: end.outcome for end in case.endings}
    return Result(case.patient, case.fate, case.condition, outcomes)
