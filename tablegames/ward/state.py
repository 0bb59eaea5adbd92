"""A case's set-up, and its state: the story so far and the step that it has reached."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablegames.engine import SeatId, Setup, Value, Words

ACTS = 3
DESIGNED_FOR = range(4, 7)

CaseKind = Literal["ordinary_patient", "extraordinary_patient"]
Prognosis = Literal["manageable", "terminal"]
Fate = Literal["recovery", "death", "no_cure", Prognosis]
Outcome = Literal["fine", "complicated", "not_all_bad", "all_bad", "unresolved"]


class Issue(Value):
    """A player's personal issue."""

    player: SeatId
    words: Words = ""


class WardSetup(Setup):
    patient: Annotated[
        SeatId,
        Meta(
            title="The patient",
            description="Everyone else is a doctor. The game is designed for 4 to 6 players.",
            extra={"seat": True},
        ),
    ] = ""
    short_scenes: Annotated[
        bool,
        Meta(
            title="Short scenes",
            description="A winning challenge keeps the pool the same size. Without this it "
            "doubles, which can reach 64 dice with eight seats (W7).",
        ),
    ] = False
    last_act_decides: Annotated[
        bool,
        Meta(
            title="The last act decides",
            description="Only the dice given in act 3 count for the patient's fate (W18).",
        ),
    ] = False
    gentle_endings: Annotated[
        bool,
        Meta(title="Gentle endings", description="Nobody dies, whatever the dice say (W21)."),
    ] = False
    carried: Annotated[tuple[Issue, ...], Meta(max_length=8)] = ()


class Step(StrEnum):
    TEASER = "teaser"
    OPENING = "opening"
    ANSWERS = "answers"
    POOL_ROLL = "pool_roll"
    CHALLENGE_ROLL = "challenge_roll"
    WINNERS_ROLL = "winners_roll"
    SCORN = "scorn"
    TREATMENT = "treatment"
    ISSUES = "issues"
    PICK = "pick"
    TAKE = "take"
    RELAPSE = "relapse"
    FATE = "fate"
    LATE_ISSUES = "late_issues"
    LAST_ROLL = "last_roll"
    OUTCOME = "outcome"
    TWIST = "twist"
    OVER = "over"


def is_better(face: int) -> bool:
    return face >= 4


class Tally(Value):
    """Dice are counted, never summed."""

    better: int = 0
    worse: int = 0

    @classmethod
    def of(cls, faces: Iterable[int]) -> "Tally":
        marks = [is_better(face) for face in faces]
        return cls(marks.count(True), marks.count(False))


class Symptom(Value):
    words: str
    cleared: bool = False
    noticed: int = 0
    """How many symptoms the story had before this one."""
    disputed: bool = False
    """Named in a challenge (W6)."""


class Go(Value):
    """One doctor's go in a diagnosis."""

    doctor: SeatId
    stance: Literal["opened", "agreed", "challenging", "won", "lost", "passed"]
    cause: str = ""
    symptom: str = ""
    rolled: tuple[int, ...] = ()
    against: int = 0
    """The pool's total that a challenge had to beat."""
    scorn: str = ""


class Diagnosis(Value):
    holder: SeatId
    cause: str
    backers: tuple[SeatId, ...] = ()


class TakenDie(Value):
    player: SeatId
    face: int
    given: bool
    words: str


class Act(Value):
    goes: tuple[Go, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()
    """Each overturned the one before, so the last is the current one."""
    pool: tuple[int, ...] = ()
    treatment: str = ""
    taken: tuple[TakenDie, ...] = ()
    relapse: str | None = None

    def kept_by(self, player: SeatId) -> tuple[int, ...]:
        return tuple(die.face for die in self.taken if die.player == player and not die.given)

    @property
    def given(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.taken if die.given)


class Ending(Value):
    """How one player's issue resolves."""

    player: SeatId
    outcome: Outcome
    last_roll: int | None = None
    words: str = ""
    twist: str = ""


class Case(Value):
    setup: WardSetup
    patient: SeatId
    step: Step = Step.TEASER
    kind: CaseKind = "ordinary_patient"
    character: str = ""
    affliction: str = ""
    symptoms: tuple[Symptom, ...] = ()
    """As `ClearSymptom` numbers them. Disputed ones come last: version 1 saves never count them."""
    issues: tuple[Issue, ...] = ()
    reworded_by: tuple[SeatId, ...] = ()
    acts: tuple[Act, ...] = (Act(),)
    picked: SeatId = ""
    just_given: TakenDie | None = None
    """A die given a moment ago, which may still add or remove a symptom."""
    fate: Fate | None = None
    fate_words: str = ""
    endings: tuple[Ending, ...] = ()

    @property
    def act(self) -> Act:
        return self.acts[-1]

    @property
    def diagnosis(self) -> Diagnosis:
        return self.act.diagnoses[-1]

    @property
    def doctors(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self.setup.seats if seat != self.patient)

    def kept_by(self, player: SeatId) -> Tally:
        return Tally.of(face for act in self.acts for face in act.kept_by(player))

    @property
    def condition(self) -> Tally:
        return Tally.of(face for act in self.acts for face in act.given)

    def without_issue(self, players: Iterable[SeatId]) -> tuple[SeatId, ...]:
        stated = {issue.player for issue in self.issues}
        return tuple(player for player in players if player not in stated)

    def with_act(self, act: Act) -> "Case":
        return replace(self, acts=(*self.acts[:-1], act))

    def with_symptom(self, words: str, *, disputed: bool = False) -> "Case":
        # An unwritten symptom is listed too, so that editing words never renumbers the others.
        new = Symptom(words, noticed=len(self.symptoms), disputed=disputed)
        numbered = sorted((*self.symptoms, new), key=lambda symptom: symptom.disputed)
        return replace(self, symptoms=tuple(numbered))

    def at(self, step: Step) -> "Case":
        return replace(self, step=step)


class Result(Value):
    patient: SeatId
    fate: Fate | None
    condition: Tally
    outcomes: dict[SeatId, Outcome]
