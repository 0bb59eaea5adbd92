"""How long a case takes: what is still to be said, and which of that decides nothing."""

from tablegames.engine import Move, SeatId

from . import diagnosis, ending, moves, treatment, turns
from .state import Case, Step, WardSetup

TEASER_SECONDS = 60
SPEECH_SECONDS = 30
PICK_SECONDS = 10

_DIE_SECONDS = PICK_SECONDS + SPEECH_SECONDS


def seconds_left(case: Case) -> int:
    """An estimate, as if every doctor still to answer agreed and every issue had a twist."""
    if case.step is Step.OVER:
        return 0
    players = len(case.setup.seats)
    told = 2 * len(case.endings) - {Step.OUTCOME: 2, Step.TWIST: 1}.get(case.step, 0)
    speeches = (players - len(case.issues)) + (2 * players - told)
    if case.fate:
        return SPEECH_SECONDS * (speeches + (case.step is Step.FATE))
    doctors = len(case.doctors)
    later_act = SPEECH_SECONDS * (doctors + 2) + _DIE_SECONDS * _pool(case.setup, 0, doctors)
    return (
        TEASER_SECONDS * (case.step is Step.TEASER)
        + _left_in_act(case)
        + later_act * (case.setup.acts - len(case.acts))
        + SPEECH_SECONDS * (speeches + 1)
    )


def _left_in_act(case: Case) -> int:
    held = len(case.act.pool)
    if case.step in (Step.ISSUES, Step.PICK, Step.TAKE, Step.RELAPSE):
        return _DIE_SECONDS * held - PICK_SECONDS * (case.step is Step.TAKE)
    goes = len(diagnosis.yet_to_go(case))
    dice = _pool(case.setup, held, goes + (case.step is Step.POOL_ROLL))
    return SPEECH_SECONDS * (goes + 1 + (case.step is Step.SCORN)) + _DIE_SECONDS * dice


def _pool(setup: WardSetup, held: int, rollers: int) -> int:
    """Its size once these have rolled into it. The first opens it, if it is empty."""
    start, agreeing = (held, rollers) if held else (setup.opening_dice, rollers - 1)
    return min(start + agreeing * setup.agreeing_dice, setup.largest_pool)


def formality(case: Case) -> tuple[SeatId, Move] | None:
    """The next move, with no words, if there is nothing in it to decide.

    None that turns over a fate or an outcome, since the table is waiting to see those.
    """
    match case.step:
        case Step.SCORN:
            move: Move = moves.Scorn()
        case Step.TREATMENT:
            move = moves.Treat()
        case Step.ISSUES:
            move = moves.StateIssue()
        case Step.LATE_ISSUES if len(turns.whose_go(case)) > 1:
            move = moves.StateIssue()
        case Step.PICK if len(players := treatment.may_be_picked(case)) == 1:
            move = moves.Pick(players[0])
        case Step.TAKE if _is_forced(case):
            move = moves.Take(case.act.pool[0])
        case Step.RELAPSE:
            move = moves.Relapse()
        case Step.OUTCOME if case.endings[-1].outcome in ending.TWISTED:
            move = moves.TellOutcome()
        case _:
            return None
    return turns.whose_go(case)[0], move


def _is_forced(case: Case) -> bool:
    pool = case.act.pool
    settles_fate = len(pool) == 1 and len(case.acts) == case.setup.acts
    return case.picked == case.patient and len(set(pool)) == 1 and not settles_fate
