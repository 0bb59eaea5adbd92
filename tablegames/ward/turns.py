"""Where a case has got to (W3), whose go that makes it, and what they may do."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache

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


def _patient(case: Case) -> tuple[SeatId, ...]:
    return (case.patient,)


def _last_to_speak(case: Case) -> tuple[SeatId, ...]:
    return (case.act.goes[-1].doctor,)


_WHOSE_GO: Mapping[Step, Callable[[Case], tuple[SeatId, ...]]] = {
    Step.TEASER: _patient,
    Step.OPENING: diagnosis.yet_to_go,
    Step.ANSWERS: diagnosis.yet_to_go,
    Step.POOL_ROLL: _last_to_speak,
    Step.CHALLENGE_ROLL: _last_to_speak,
    Step.WINNERS_ROLL: _last_to_speak,
    Step.SCORN: lambda case: (case.diagnosis.holder,),
    Step.TREATMENT: lambda case: (case.diagnosis.holder, *case.diagnosis.backers),
    Step.ISSUES: lambda case: case.without_issue(treatment.scene(case)),
    Step.PICK: _patient,
    Step.TAKE: lambda case: (case.picked,),
    Step.RELAPSE: _patient,
    Step.FATE: _patient,
    Step.LATE_ISSUES: lambda case: case.without_issue(case.setup.seats),
    Step.LAST_ROLL: lambda case: ending.yet_to_end(case)[:1],
    Step.OUTCOME: lambda case: (case.endings[-1].player,),
    Step.TWIST: _patient,
    Step.OVER: lambda case: (),
}

_DICE_TO_ROLL: Mapping[Step, Callable[[Case], int]] = {
    Step.POOL_ROLL: diagnosis.pool_dice,
    Step.CHALLENGE_ROLL: lambda case: len(case.act.pool),
    Step.WINNERS_ROLL: lambda case: diagnosis.winners_dice(case.setup, len(case.act.pool)),
    Step.LAST_ROLL: lambda case: case.setup.last_dice,
}


def whose_go(case: Case) -> tuple[SeatId, ...]:
    """Who speaks next, or who rolls."""
    return _WHOSE_GO[case.step](case)


def dice_to_roll(case: Case) -> int:
    return _DICE_TO_ROLL[case.step](case) if case.step in _DICE_TO_ROLL else 0


def may_also_move(case: Case, awaited: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
    """Who may change the face (W2), an issue (W12) or the symptoms (W15), out of turn."""
    if case.step is Step.OVER:
        return ()
    may = (case.patient, *treatment.may_reword(case), *treatment.may_change_symptoms(case))
    return tuple([seat for seat in case.setup.seats if seat in may and seat not in awaited])


def check_turn(case: Case, seat: SeatId, move: Move) -> None:
    _TIMETABLE.check(move, case.step, their_go=seat in whose_go(case))


@cache
def part_of(step: Step, act: int) -> str:
    """W3: the acts follow the teaser, each a diagnosis and then a treatment."""
    match step:
        case Step.TEASER:
            return "Teaser"
        case _ if step in IN_A_SCENE:
            return f"Act {act}: treatment"
        case Step.RELAPSE:
            return f"Act {act}: relapse"
        case Step.FATE:
            return "Ending: the patient's fate"
        case Step.LATE_ISSUES | Step.LAST_ROLL | Step.OUTCOME | Step.TWIST:
            return "Ending: personal issues"
        case Step.OVER:
            return "Case closed"
        case _:
            return f"Act {act}: diagnosis"


def stretch(case: Case) -> str:
    """Answers to one diagnosis may cross, as may issues; and rewording outdates nobody's page."""
    act = case.act
    return _stretch(
        case.step, len(case.acts), len(act.diagnoses), len(act.taken) + len(case.endings)
    )


@lru_cache(maxsize=4096)
def _stretch(step: Step, act: int, diagnoses: int, told: int) -> str:
    match step:
        case Step.OVER:
            return ""
        case Step.ANSWERS | Step.POOL_ROLL | Step.CHALLENGE_ROLL | Step.WINNERS_ROLL | Step.SCORN:
            return f"act {act}, diagnosis {diagnoses}"
        case _:
            return f"act {act}, {step} {told}"
