"""A case's set-up, and its state: the story so far and the step that it has reached."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablegames.engine import SeatId, Setup, Value, Words, house_rule

from .faces import STOCK_FACES, StockFace
from .settings import Setting

ACTS = 3
"""The designer's number. A case follows the one in its set-up."""
MAX_DICE = 64
DESIGNED_FOR = range(4, 7)

_CARELESS = (
    "People weigh their own issue against the patient's life. These bots take any die, and "
    "toss a coin to keep or give it, however the case is going."
)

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
            description="Only the dice given in the last act count for the patient's fate (W18).",
        ),
    ] = False
    gentle_endings: Annotated[
        bool,
        Meta(title="Gentle endings", description="Nobody dies, whatever the dice say (W21)."),
    ] = False
    carried: Annotated[tuple[Issue, ...], Meta(max_length=8)] = ()
    acts: Annotated[
        int, house_rule("Acts", "W3", 1, 8, "Each is a diagnosis and then a treatment.")
    ] = ACTS
    better_from: Annotated[
        int,
        house_rule(
            "Lowest better die",
            "W15",
            2,
            6,
            "Any die that shows less is worse.",
            beyond_bots=_CARELESS,
        ),
    ] = 4
    relapse_dice: Annotated[
        int,
        house_rule(
            "Worse dice from a relapse",
            "W17",
            0,
            6,
            "The patient's condition starts the next act with them.",
            beyond_bots=_CARELESS,
        ),
    ] = 0
    fate_margin: Annotated[
        int,
        house_rule(
            "Lead that settles the fate",
            "W18",
            1,
            12,
            "How far better or worse dice must be ahead. With less, there is no cure.",
            beyond_bots=_CARELESS,
        ),
    ] = 1
    challenge_margin: Annotated[
        int,
        house_rule(
            "Lead that wins a challenge", "W6", 0, 6, "Over the pool's total. With 0, a tie wins."
        ),
    ] = 1
    opening_dice: Annotated[
        int, house_rule("Dice for opening", "W4", 1, 6, "They start each act's pool.")
    ] = 1
    agreeing_dice: Annotated[
        int,
        house_rule(
            "Dice for agreeing", "W5", 0, 6, "A doctor who agrees rolls them into the pool."
        ),
    ] = 1
    largest_pool: Annotated[
        int,
        house_rule(
            "Largest pool", "W7", 1, MAX_DICE, "No more dice are added once it has this many."
        ),
    ] = MAX_DICE
    last_dice: Annotated[
        int,
        house_rule(
            "Dice for a last roll", "W20", 1, 6, "They settle the issue of a player who kept none."
        ),
    ] = 1
    setting: Setting | None = None
    """With none, the fairy tales."""

    def is_better(self, face: int) -> bool:
        return face >= self.better_from

    def tally(self, faces: Sequence[int]) -> "Tally":
        better = len([face for face in faces if face >= self.better_from])
        return Tally(better, len(faces) - better)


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


class Tally(Value):
    """Dice are counted, never summed."""

    better: int = 0
    worse: int = 0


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
    """The total of the pool that was challenged."""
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
    setback: int = 0
    """The worse dice that the relapse before it added to the condition (W17)."""


def kept_in(acts: Iterable[Act], player: SeatId) -> list[int]:
    return [die.face for act in acts for die in act.taken if die.player == player and not die.given]


def given_in(acts: Iterable[Act]) -> list[int]:
    return [die.face for act in acts for die in act.taken if die.given]


class Ending(Value):
    """How one player's issue resolves."""

    player: SeatId
    outcome: Outcome
    last_roll: tuple[int, ...] = ()
    words: str = ""
    twist: str = ""


class Case(Value):
    setup: WardSetup
    patient: SeatId
    doctors: tuple[SeatId, ...]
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
    """Known as soon as the last die is taken: "no_cure" until the patient has chosen."""
    fate_words: str = ""
    endings: tuple[Ending, ...] = ()
    face: StockFace = STOCK_FACES[0]
    drawing: str = ""
    """Shown in place of the face, if there is one."""
    faces_shown: int = 0
    cut_short: bool = False
    """Whether the facilitator went to the ending before the last die was taken."""

    @property
    def act(self) -> Act:
        return self.acts[-1]

    @property
    def diagnosis(self) -> Diagnosis:
        return self.acts[-1].diagnoses[-1]

    @property
    def deciding_act(self) -> int:
        """The last act (W18). In a case cut short, the last in which a die was taken."""
        if not self.cut_short:
            return self.setup.acts
        return max([number for number, act in enumerate(self.acts, 1) if act.taken], default=1)

    def kept_by(self, player: SeatId) -> Tally:
        return self.setup.tally(kept_in(self.acts, player))

    @property
    def condition(self) -> Tally:
        return self.condition_in(self.acts)

    def condition_in(self, acts: Sequence[Act]) -> Tally:
        given = self.setup.tally(given_in(acts))
        return Tally(given.better, given.worse + sum([act.setback for act in acts]))

    def without_issue(self, players: Iterable[SeatId]) -> tuple[SeatId, ...]:
        stated = {issue.player for issue in self.issues}
        return tuple([player for player in players if player not in stated])

    def with_act(self, act: Act) -> "Case":
        return replace(self, acts=(*self.acts[:-1], act))

    def with_symptom(self, words: str, *, disputed: bool = False) -> "Case":
        # An unwritten symptom is listed too, so that editing words never renumbers the others.
        new = Symptom(words, noticed=len(self.symptoms), disputed=disputed)
        numbered = sorted((*self.symptoms, new), key=attrgetter("disputed"))
        return replace(self, symptoms=tuple(numbered))

    def at(self, step: Step) -> "Case":
        return replace(self, step=step)


class Result(Value):
    patient: SeatId
    fate: Fate | None
    condition: Tally
    outcomes: dict[SeatId, Outcome]
