"""Where a case has got to (W3), whose go that makes it, and what they may do."""

from tablegames.engine import Move, SeatId, require

from . import diagnosis, ending, moves, treatment
from .state import Case, Step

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


def may_also_move(case: Case) -> tuple[SeatId, ...]:
    """Who may reword an issue (W12) or change the symptoms (W15), though it is not their go."""
    seats = {*treatment.may_reword(case), *treatment.may_change_symptoms(case)} - {*whose_go(case)}
    return tuple(seat for seat in case.setup.seats if seat in seats)


def check_turn(case: Case, seat: SeatId, move: Move) -> None:
    if type(move) in _TURNS:
        steps, reason, clause = _TURNS[type(move)]
        require(case.step in steps and seat in whose_go(case), reason, clause)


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


def stretch(case: Case) -> str:
    """Answers to one diagnosis may cross, as may issues; and rewording outdates nobody's page."""
    act = f"act {len(case.acts)}"
    match case.step:
        case Step.OVER:
            return ""
        case Step.ANSWERS | Step.POOL_ROLL | Step.CHALLENGE_ROLL | Step.WINNERS_ROLL | Step.SCORN:
            return f"{act}, diagnosis {len(case.act.diagnoses)}"
        case _:
            return f"{act}, {case.step} {len(case.act.taken) + len(case.endings)}"
