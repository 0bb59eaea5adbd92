"""The treatment scene that ends each act: W10 to W17."""

from msgspec.structs import replace

from tablegames.engine import SeatId, require

from .ending import settle_fate
from .moves import AddSymptom, ClearSymptom, Pick, Relapse, RewordIssue, Take, Treat
from .state import Act, Case, Issue, Step, TakenDie

MAX_REWORDINGS = 20
"""For each player. No other move can be repeated, so this keeps a case's log and its save small."""


def scene(case: Case) -> tuple[SeatId, ...]:
    """W10: the patient, the pool's holder, and those who agreed with the winning diagnosis."""
    diagnosis = case.diagnosis
    return (case.patient, diagnosis.holder, *diagnosis.backers)


def treat(case: Case, move: Treat) -> Case:
    """W11: the doctors test or treat."""
    return begin_picks(case.with_act(replace(case.act, treatment=move.words)))


def begin_picks(case: Case) -> Case:
    """W12: before any die is taken, everyone in the scene has a personal issue at stake."""
    return case.at(Step.ISSUES if case.without_issue(scene(case)) else Step.PICK)


def may_reword(case: Case) -> tuple[SeatId, ...]:
    """W12: a player keeps one issue for the whole case, and may reword it on the way."""
    return () if case.step is Step.OVER else tuple([issue.player for issue in case.issues])


def reword_issue(case: Case, player: SeatId, move: RewordIssue) -> Case:
    require(player in may_reword(case), "You have no personal issue to reword yet.", "W12")
    times = case.reworded_by.count(player) + 1
    require(
        times <= MAX_REWORDINGS, f"An issue can be reworded {MAX_REWORDINGS} times at most.", "W12"
    )
    issues = (Issue(player, move.words) if old.player == player else old for old in case.issues)
    return replace(case, issues=tuple(issues), reworded_by=(*case.reworded_by, player))


def may_be_picked(case: Case) -> tuple[SeatId, ...]:
    """W13: only those with the fewest picks so far in this scene, the patient included.

    So the picks go in rounds, in each of which everybody has one.
    """
    players, taken = scene(case), case.act.taken
    this_round = [die.player for die in taken[len(taken) - len(taken) % len(players) :]]
    return tuple([player for player in players if player not in this_round])


def pick(case: Case, move: Pick) -> Case:
    require(move.player in scene(case), "Only somebody in the scene can be picked.", "W10")
    require(
        move.player in may_be_picked(case),
        "Pick somebody who has had the fewest dice in this scene.",
        "W13",
    )
    return replace(case, picked=move.player, just_given=None, step=Step.TAKE)


def take(case: Case, player: SeatId, move: Take) -> Case:
    """W14: choose a die as it lies. A doctor keeps it or gives it; the patient always keeps it.

    W15: a kept die changes the keeper's issue, and a given one the patient's condition. Its
    narration is part of this move, and so comes before the next pick.
    """
    act = case.act
    pool = list(act.pool)
    require(move.face in pool, f"No die in the pool shows {move.face}.", "W14")
    require(not (move.give and player == case.patient), "The patient always keeps a die.", "W14")
    pool.remove(move.face)
    die = TakenDie(player, move.face, move.give, move.words)
    case = case.with_act(replace(act, pool=tuple(pool), taken=(*act.taken, die)))
    return _after_die(replace(case, picked="", just_given=die if die.given else None))


def may_change_symptoms(case: Case) -> tuple[SeatId, ...]:
    """W15: a given die may add or remove a symptom, if its giver or the patient says so."""
    return (case.patient, case.just_given.player) if case.just_given else ()


def add_symptom(case: Case, player: SeatId, move: AddSymptom) -> Case:
    _require_given(case, player, better=False, reason="Only a worse die, just given, adds one.")
    return replace(case.with_symptom(move.words), just_given=None)


def clear_symptom(case: Case, player: SeatId, move: ClearSymptom) -> Case:
    _require_given(case, player, better=True, reason="Only a better die, just given, removes one.")
    symptoms = list(case.symptoms)
    require(
        move.number in range(len(symptoms)) and not symptoms[move.number].cleared,
        "The patient does not have that symptom.",
        "W15",
    )
    symptoms[move.number] = replace(symptoms[move.number], cleared=True)
    return replace(case, symptoms=tuple(symptoms), just_given=None)


def _require_given(case: Case, player: SeatId, *, better: bool, reason: str) -> None:
    die = case.just_given
    require(die and case.setup.is_better(die.face) == better, f"The symptoms stay. {reason}", "W15")
    require(
        player in may_change_symptoms(case),
        "Only the patient, or the doctor who gave the die, can change the symptoms.",
        "W15",
    )


def _after_die(case: Case) -> Case:
    """W16: the scene ends when the pool is empty, even if somebody was never picked."""
    if case.act.pool:
        return case.at(Step.PICK)
    return case.at(Step.RELAPSE) if len(case.acts) < case.setup.acts else settle_fate(case)


def relapse(case: Case, move: Relapse) -> Case:
    """W17: between acts the patient gets worse, however well things went."""
    case = case.with_act(replace(case.act, relapse=move.words)).with_symptom(move.words)
    next_act = Act(setback=case.setup.relapse_dice)
    return replace(case, acts=(*case.acts, next_act), just_given=None, step=Step.OPENING)
