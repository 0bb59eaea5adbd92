"""What a seat sees. A case has no secrets, so views differ only in whose they are."""

from functools import lru_cache

from msgspec.structs import replace

from tablegames.engine import AUDIENCE, SeatId, Value

from . import diagnosis, ending, treatment, turns
from .state import (
    Act,
    Case,
    CaseKind,
    Ending,
    Fate,
    Issue,
    Step,
    Symptom,
    TakenDie,
    Tally,
    is_better,
)

_IN_A_SCENE = (Step.TREATMENT, Step.ISSUES, Step.PICK, Step.TAKE)


class Player(Value):
    seat: SeatId
    issue: str | None
    """None until it is stated; empty if it was only said aloud."""
    kept: Tally
    ending: Ending | None


class WardView(Value):
    seat: SeatId
    step: Step
    part: str
    whose_go: tuple[SeatId, ...]
    dice_to_roll: int
    short_scenes: bool
    gentle_endings: bool
    last_act_decides: bool
    patient: SeatId
    players: tuple[Player, ...]
    """The patient, and then the doctors."""
    kind: CaseKind
    character: str
    affliction: str
    symptoms: tuple[Symptom, ...]
    acts: tuple[Act, ...]
    scene: tuple[SeatId, ...]
    may_be_passed: tuple[SeatId, ...]
    may_be_picked: tuple[SeatId, ...]
    may_reword: tuple[SeatId, ...]
    may_add_symptom: tuple[SeatId, ...]
    may_clear_symptom: tuple[SeatId, ...]
    condition: Tally
    deciding_dice: Tally
    fate: Fate | None
    """Known as soon as the last die is taken: "no_cure" until the patient has chosen."""
    fate_words: str
    endings: tuple[Ending, ...]
    written: frozenset[str]
    """Everything that the players have written, so that no prompt is offered twice."""

    @property
    def act(self) -> Act:
        return self.acts[-1]

    @property
    def last_die(self) -> TakenDie | None:
        """The die taken a moment ago, whose narration comes before anything else (W15)."""
        fresh = self.step in (Step.PICK, Step.RELAPSE, Step.FATE) and self.act.taken
        return self.act.taken[-1] if fresh else None

    def player(self, seat: SeatId) -> Player:
        return next(player for player in self.players if player.seat == seat)


def view(case: Case, seat: SeatId) -> WardView:
    return replace(_audiences_view(case), seat=seat)


@lru_cache(maxsize=8)  # Every phone at a table asks for the same one, in turn.
def _audiences_view(case: Case) -> WardView:
    deciding_dice = ending.deciding_dice(case)
    dice_to_roll = turns.dice_to_roll(case)
    changers = treatment.may_change_symptoms(case)
    improved = case.just_given is not None and is_better(case.just_given.face)
    taken = tuple([die for act in case.acts for die in act.taken])
    return WardView(
        seat=AUDIENCE,
        step=case.step,
        part=turns.part_of(case),
        whose_go=turns.whose_go(case),
        dice_to_roll=dice_to_roll,
        short_scenes=case.setup.short_scenes,
        gentle_endings=case.setup.gentle_endings,
        last_act_decides=case.setup.last_act_decides,
        patient=case.patient,
        players=_players((case.patient, *case.doctors), case.issues, taken, case.endings),
        kind=case.kind,
        character=case.character,
        affliction=case.affliction,
        symptoms=case.symptoms,
        acts=case.acts,
        scene=treatment.scene(case) if case.step in _IN_A_SCENE else (),
        may_be_passed=diagnosis.may_be_passed(case),
        may_be_picked=treatment.may_be_picked(case) if case.step is Step.PICK else (),
        may_reword=() if dice_to_roll else treatment.may_reword(case),
        may_add_symptom=() if improved else changers,
        may_clear_symptom=changers if improved else (),
        condition=case.condition,
        deciding_dice=deciding_dice,
        fate=ending.fate_of(deciding_dice) if case.step is Step.FATE else case.fate,
        fate_words=case.fate_words,
        endings=case.endings,
        written=_written(case),
    )


@lru_cache(maxsize=256)  # Most moves change none of this.
def _players(
    seats: tuple[SeatId, ...],
    issues: tuple[Issue, ...],
    taken: tuple[TakenDie, ...],
    endings: tuple[Ending, ...],
) -> tuple[Player, ...]:
    stated = {issue.player: issue.words for issue in issues}
    ended = {end.player: end for end in endings}
    kept = Act(taken=taken).kept_by
    return tuple(
        Player(seat, stated.get(seat), Tally.of(kept(seat)), ended.get(seat)) for seat in seats
    )


def _written(case: Case) -> frozenset[str]:
    words = [case.character, *[symptom.words for symptom in case.symptoms]]
    words += [issue.words for issue in case.issues]
    for end in case.endings:
        words += end.words, end.twist
    for act in case.acts:
        words += act.treatment, *[die.words for die in act.taken]
        for go in act.goes:
            words += go.cause, go.symptom, go.scorn
    return frozenset(words)
