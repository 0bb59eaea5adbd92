"""Where a case has got to (W3), whose go that makes it, and what they may do."""

from tablegames.engine import Move, SeatId
from tablegames.mechanics.timetable import Timetable, When

from . import diagnosis, ending, moves, treatment
from .state import Case, Step

IN_A_SCENE = frozenset({Step.TREATMENT, Step.ISSUES, Step.PICK, Step.TAKE})

_TIMETABLE = Timetable(
    When(moves.Tease, {Step.TEASER}, "W2", "The patient opens the case with a teaser, once."),
    When(moves.Propose, {Step.OPENING}, "W4", "One doctor opens each act's diagnosis."),
    When(
        (moves.Agree, moves.Disagree),
        {Step.ANSWERS},
        "W5",
        "Each other doctor answers an open diagnosis once.",
    ),
    When(moves.Scorn, {Step.SCORN}, "W8", "Scorn is for the holder, after a lost challenge."),
    When(
        moves.Treat, {Step.TREATMENT}, "W11", "The doctors in the scene treat, after a diagnosis."
    ),
    When(
        moves.StateIssue,
        {Step.ISSUES, Step.LATE_ISSUES},
        "W12",
        "A player states one issue, in their first scene or at the ending.",
    ),
    When(moves.Pick, {Step.PICK}, "W13", "The patient picks, when the scene is ready for a die."),
    When(moves.Take, {Step.TAKE}, "W14", "Only the player who was picked takes a die."),
    When(moves.Relapse, {Step.RELAPSE}, "W17", "The patient relapses between acts."),
    When(moves.TellFate, {Step.FATE}, "W18", "The patient tells their fate after the last act."),
    When(moves.TellOutcome, {Step.OUTCOME}, "W19", "Each player tells their own outcome, in turn."),
    When(moves.TellTwist, {Step.TWIST}, "W19", "The patient adds a twist to a mixed outcome."),
)
"""The moves that wait for a player's go. The rest are checked by their own clauses."""


def part_of(case: Case) -> str:
    """W3: the acts follow the teaser, each a diagnosis and then a treatment."""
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
    _TIMETABLE.check(move, case.step, their_go=seat in whose_go(case))


def dice_to_roll(case: Case) -> int:
    match case.step:
        case Step.POOL_ROLL:
            return diagnosis.pool_dice(case)
        case Step.LAST_ROLL:
            return case.setup.last_dice
        case Step.CHALLENGE_ROLL:
            return len(case.act.pool)
        case Step.WINNERS_ROLL:
            return diagnosis.winners_dice(case.setup, len(case.act.pool))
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
