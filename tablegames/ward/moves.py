"""Everything that can be done in a case. All words are optional: a table may just talk."""

from tablegames.engine import Call, Dice, Face, Move, SeatId, Words

from .faces import STOCK_FACES, Drawing, StockFace
from .state import CaseKind, Prognosis


class Tease(Move):
    """The patient opens the case (W2)."""

    kind: CaseKind = "ordinary_patient"
    character: Words = ""
    symptom: Words = ""
    face: StockFace = STOCK_FACES[0]
    drawing: Drawing = ""


class Portray(Move):
    """The patient changes their face, at any time after the teaser (W2)."""

    face: StockFace = STOCK_FACES[0]
    drawing: Drawing = ""


class Propose(Move):
    """A doctor opens a diagnosis (W4)."""

    cause: Words = ""


class Agree(Move):
    """A doctor backs the current diagnosis with a symptom that fits it (W5)."""

    symptom: Words = ""


class Disagree(Move):
    """A doctor names a symptom that it fails to explain, and offers another cause (W6)."""

    symptom: Words = ""
    cause: Words = ""


class Scorn(Move):
    """The holder tells a beaten challenger what they missed (W8)."""

    words: Words = ""


class PassGo(Call):
    """The facilitator passes the go of an absent doctor (W9)."""

    doctor: SeatId


class Treat(Move):
    """The doctors in the scene test or treat (W11)."""

    words: Words = ""


class StateIssue(Move):
    """A player puts their personal issue at stake (W12)."""

    words: Words = ""


class RewordIssue(Move):
    """The same issue, in other words (W12)."""

    words: Words = ""


class Pick(Move):
    """The patient picks who takes the next die (W13)."""

    player: SeatId


class Take(Move):
    """The picked player keeps or gives a die, and narrates it (W14, W15)."""

    face: Face
    give: bool = False
    words: Words = ""


class AddSymptom(Move):
    """A worse die, just given, brings a new symptom (W15)."""

    words: Words = ""


class ClearSymptom(Move):
    """A better die, just given, removes a symptom. `number` is its place in the view's (W15)."""

    number: int


class Relapse(Move):
    """The patient takes a turn for the worse between acts (W17)."""

    words: Words = ""


class GoToEnding(Call):
    """The facilitator ends the acts early. The dice taken so far decide everything (W3)."""


class TellFate(Move):
    """The patient narrates their fate, and chooses it if there is no cure (W18)."""

    choice: Prognosis | None = None
    words: Words = ""


class TellOutcome(Move):
    """A player narrates how their issue resolves (W19)."""

    words: Words = ""


class TellTwist(Move):
    """The patient adds the complication, the good that comes of it, or both (W19)."""

    words: Words = ""


MOVES = (
    Tease, Propose, Agree, Disagree, Scorn, PassGo, Treat, StateIssue, RewordIssue, Pick, Take,
    AddSymptom, ClearSymptom, Relapse, TellFate, TellOutcome, TellTwist, Dice, Portray,
    GoToEnding,
)  # fmt: skip
