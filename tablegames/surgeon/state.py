"""A race's set-up, and its state: the surgeons, their hands and the patient on the table."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from tablegames.engine import SeatId, Setup, Value, Words

CURES_AT = 4
SENTENCE = 3
DRUG_BONUS = 2
MAX_OWN_PATIENTS = 200
MAX_OWN_CARDS = 40

CardName = str
"""One of the four below, or `own_1` and so on for the table's own cards."""
JAIL_FREE: CardName = "jail_free"
MISS_A_TURN: CardName = "miss_a_turn"
DRUGS: CardName = "drugs"
DIBS: CardName = "dibs"

Hand = tuple[CardName, ...]
Sign = Literal["rock", "paper", "scissors"]
Weight = Annotated[int, Meta(ge=0, le=100)]


class SurgeonSetup(Setup):
    patients: Annotated[int, Meta(ge=1, le=200, title="Patients")] = 25
    cards: Annotated[int, Meta(ge=0, le=40, title="Cards for each player")] = 10
    dibs: Annotated[
        bool,
        Meta(title="Dibs", description="One card in the deck wins a patient at once (S9)."),
    ] = False
    tie_break: Annotated[
        Literal["rock_paper_scissors", "coin"],
        Meta(title="A tie for first place", description="Three or more draw lots (S10)."),
    ] = "rock_paper_scissors"
    # The board's `setup.html` asks for the rest.
    jail_free_weight: Weight = 1
    miss_a_turn_weight: Weight = 1
    drugs_weight: Weight = 1
    own_patients: Annotated[tuple[Words, ...], Meta(max_length=MAX_OWN_PATIENTS)] = ()
    own_cards: Annotated[tuple[Words, ...], Meta(max_length=MAX_OWN_CARDS)] = ()
    """One copy of each goes into the deck."""


class Step(StrEnum):
    DEAL = "deal"
    TURN = "turn"
    DIE = "die"
    MANUAL = "manual"
    COIN = "coin"
    SHOWDOWN = "showdown"
    LOTS = "lots"
    OVER = "over"


class Surgeon(Value):
    """All that the table knows of one player."""

    seat: SeatId
    cards: int = 0
    cures: int = 0
    jail: int = 0
    """Patients still to sit out, counting the one on the table."""
    missed_turns: int = 0
    bonus: int = 0
    sentences: int = 0


class Turn(Value):
    """What one surgeon did about one patient."""

    seat: SeatId
    did: Literal["rolled", "played", "waited", "missed"]
    face: int = 0
    total: int = 0
    """The face and any bonus, or 0 without a roll."""
    card: CardName = ""
    target: SeatId = ""


class Operation(Value):
    """How it went for one patient."""

    patient: int
    turns: tuple[Turn, ...]
    cured_by: SeatId = ""
    jailed: tuple[SeatId, ...] = ()
    tied: tuple[SeatId, ...] = ()


class Race(Value):
    setup: SurgeonSetup
    surgeons: tuple[Surgeon, ...]
    step: Step = Step.DEAL
    hands: tuple[Hand, ...] = ()
    queue: tuple[int, ...] = ()
    """Every patient in order of arrival, as places in `content.patients_of(setup)`."""
    treated: int = 0
    deaths: int = 0
    turns: tuple[Turn, ...] = ()
    acting: int = 0
    """The place of the surgeon whose turn it is."""
    last: Operation | None = None
    tied: tuple[SeatId, ...] = ()
    sealed: tuple[tuple[SeatId, Sign], ...] = ()
    """A sign that has been chosen, and not yet shown."""
    shown: tuple[Sign, ...] = ()
    """The last signs shown, in the order of `tied`."""
    showdowns: int = 0
    winner: SeatId = ""

    def with_surgeon(self, place: int, surgeon: Surgeon) -> tuple[Surgeon, ...]:
        surgeons = list(self.surgeons)
        surgeons[place] = surgeon
        return tuple(surgeons)


class Result(Value):
    winner: SeatId
    cures: dict[SeatId, int]
    sentences: dict[SeatId, int]
    deaths: int
    tied: tuple[SeatId, ...]
    """Those level on most cures, if a tie-break was needed."""
