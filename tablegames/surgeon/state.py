"""A race's set-up, and its state: the surgeons, their hands and the patient on the table."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from tablegames.engine import SeatId, Setup, Value, Words, house_rule

CURES_AT = 4
SENTENCE = 3
DRUG_BONUS = 2
"""The designer's three numbers. A race follows those in its set-up."""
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


def _share_of_deck(card: str) -> Meta:
    about = "Its share of the deck. A 2 is dealt twice as often as a 1, and a 0 never."
    return house_rule(f"Share of {card}", "S1", 0, 100, about, minor=True)


class SurgeonSetup(Setup):
    patients: Annotated[
        int, house_rule("Patients", "S1", 1, 200, "The race ends with the last.")
    ] = 25
    cards: Annotated[
        int, house_rule("Cards for each player", "S1", 0, 40, "They are dealt once, at the start.")
    ] = 10
    dibs: Annotated[
        bool,
        Meta(title="Dibs", description="One card in the deck wins a patient at once (S9)."),
    ] = False
    tie_break: Annotated[
        Literal["rock_paper_scissors", "coin"],
        Meta(title="A tie for first place", description="Three or more draw lots (S10)."),
    ] = "rock_paper_scissors"
    jail_free_weight: Annotated[int, _share_of_deck("Get Out Of Jail Free")] = 1
    miss_a_turn_weight: Annotated[int, _share_of_deck("Miss A Turn")] = 1
    drugs_weight: Annotated[int, _share_of_deck("Surgery Enhancing Drugs")] = 1
    # The board's `setup.html` asks for these two.
    own_patients: Annotated[tuple[Words, ...], Meta(max_length=MAX_OWN_PATIENTS)] = ()
    own_cards: Annotated[tuple[Words, ...], Meta(max_length=MAX_OWN_CARDS)] = ()
    """One copy of each goes into the deck."""
    cures_at: Annotated[
        int, house_rule("Roll that cures", "S3", 2, 6, "If nobody reaches it, the patient dies.")
    ] = CURES_AT
    sentence: Annotated[
        int,
        house_rule(
            "Turns in jail", "S5", 0, 20, "For the lowest roll on a patient who dies. 0 is no jail."
        ),
    ] = SENTENCE
    drug_bonus: Annotated[
        int,
        house_rule("Drug bonus", "S8", 0, 6, "What Surgery Enhancing Drugs add to the next roll."),
    ] = DRUG_BONUS
    turns_missed: Annotated[
        int,
        house_rule(
            "Turns lost to Miss A Turn",
            "S7",
            1,
            5,
            "For each card played.",
            beyond_bots="People would gang up on the leader, and take revenge. The bots play "
            "Miss A Turn only when their own roll has almost no chance.",
        ),
    ] = 1
    extra_dibs: Annotated[
        int,
        house_rule(
            "Extra Dibs cards",
            "S9",
            0,
            20,
            "Each wins a patient at once. The Dibs option adds one.",
        ),
    ] = 0


class Step(StrEnum):
    DEAL = "deal"
    TURN = "turn"
    DIE = "die"
    MANUAL = "manual"
    COIN = "coin"
    SHOWDOWN = "showdown"
    LOTS = "lots"
    OVER = "over"


TURN, DIE = Step.TURN, Step.DIE
"""Nearly every move is at one of these, and Python 3.11 is slow to find an enum's member."""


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
