"""The diagnosis that begins each act: W4 to W9."""

from msgspec.structs import replace

from tablegames.engine import SeatId, require

from .moves import Agree, Disagree, PassGo, Propose, Scorn
from .state import Case, Diagnosis, Go, Step, WardSetup


def propose(case: Case, doctor: SeatId, move: Propose) -> Case:
    """W4: any doctor opens with a cause and rolls. That is the pool, and they hold it."""
    case = case.with_act(replace(case.act, diagnoses=(Diagnosis(doctor, move.cause),)))
    return _add_go(case, Go(doctor, "opened", cause=move.cause)).at(Step.POOL_ROLL)


def agree(case: Case, doctor: SeatId, move: Agree) -> Case:
    """W5: to agree, add a symptom that fits and roll into the pool, if it has room."""
    backed = replace(case.diagnosis, backers=(*case.diagnosis.backers, doctor))
    case = case.with_act(replace(case.act, diagnoses=(*case.act.diagnoses[:-1], backed)))
    case = case.with_symptom(move.symptom)
    case = _add_go(case, Go(doctor, "agreed", symptom=move.symptom))
    return case.at(Step.POOL_ROLL) if pool_dice(case) else _next_go(case)


def pool_dice(case: Case) -> int:
    """W4, W5: how many the opener rolls, or a doctor who agrees."""
    setup, held = case.setup, len(case.act.pool)
    return min(setup.agreeing_dice, setup.largest_pool - held) if held else setup.opening_dice


def roll_into_pool(case: Case, faces: tuple[int, ...]) -> Case:
    """W4, W5: the dice already there stay as they lie."""
    case = case.with_act(replace(case.act, pool=case.act.pool + faces))
    return _next_go(_amend_go(case, replace(case.act.goes[-1], rolled=faces)))


def disagree(case: Case, doctor: SeatId, move: Disagree) -> Case:
    """W6: to disagree, name a symptom that it fails to explain and offer another diagnosis.

    The patient has that symptom from then on, whoever wins. One that they have is not listed twice.
    """
    has = {symptom.words.strip().casefold() for symptom in case.symptoms if not symptom.cleared}
    new = "" if move.symptom.strip().casefold() in has else move.symptom
    case = case.with_symptom(new, disputed=True)
    go = Go(doctor, "challenging", move.cause, move.symptom, against=sum(case.act.pool))
    return _add_go(case, go).at(Step.CHALLENGE_ROLL)


def roll_challenge(case: Case, faces: tuple[int, ...]) -> Case:
    """W6: roll as many dice as the pool holds. Only a total far enough ahead wins."""
    go = replace(case.act.goes[-1], rolled=faces)
    if sum(faces) < go.against + case.setup.challenge_margin:
        return _amend_go(case, replace(go, stance="lost")).at(Step.SCORN)
    diagnoses = (*case.act.diagnoses, Diagnosis(go.doctor, go.cause))
    case = case.with_act(replace(case.act, diagnoses=diagnoses))
    return _amend_go(case, replace(go, stance="won")).at(Step.WINNERS_ROLL)


def winners_dice(setup: WardSetup, pool: int) -> int:
    """W7: a winner takes the old pool and the challenge dice, or by option only as many again."""
    return min(pool * (1 if setup.short_scenes else 2), setup.largest_pool)


def roll_new_pool(case: Case, faces: tuple[int, ...]) -> Case:
    """W7: the winner rolls them all again, and holds them as the new pool."""
    return _next_go(case.with_act(replace(case.act, pool=faces)))


def scorn(case: Case, move: Scorn) -> Case:
    """W8: the holder tells the loser what they missed. The pool is unchanged."""
    return _next_go(_amend_go(case, replace(case.act.goes[-1], scorn=move.words)))


def yet_to_go(case: Case) -> tuple[SeatId, ...]:
    """W9: every doctor has one go. Opening is the opener's, even if it is overturned."""
    gone = {go.doctor for go in case.act.goes}
    return tuple([doctor for doctor in case.doctors if doctor not in gone])


def may_be_passed(case: Case) -> tuple[SeatId, ...]:
    """W9: any absent doctor's go may be passed, so long as somebody is left to open."""
    waiting = yet_to_go(case)
    if case.step is Step.ANSWERS or (case.step is Step.OPENING and len(waiting) > 1):
        return waiting
    return ()


def pass_go(case: Case, move: PassGo) -> Case:
    require(
        case.step in (Step.OPENING, Step.ANSWERS) and move.doctor in yet_to_go(case),
        "A go can be passed only while the diagnosis is waiting for that doctor.",
        "W9",
    )
    require(
        move.doctor in may_be_passed(case),
        "Somebody must open the diagnosis. If no doctor is here, play for one of them.",
        "W4",
    )
    return _next_go(_add_go(case, Go(move.doctor, "passed")))


def _next_go(case: Case) -> Case:
    if not case.act.diagnoses:
        return case.at(Step.OPENING)
    return case.at(Step.ANSWERS if yet_to_go(case) else Step.TREATMENT)


def _add_go(case: Case, go: Go) -> Case:
    return case.with_act(replace(case.act, goes=(*case.act.goes, go)))


def _amend_go(case: Case, go: Go) -> Case:
    return case.with_act(replace(case.act, goes=(*case.act.goes[:-1], go)))
