"""The game's words: its patients, and the names of its cards."""

from functools import cache
from importlib.resources import files

from ..state import DIBS, DRUGS, JAIL_FREE, MISS_A_TURN, SurgeonSetup

CARD_TITLES = {
    JAIL_FREE: "Get Out Of Jail Free",
    MISS_A_TURN: "Miss A Turn",
    DRUGS: "Surgery Enhancing Drugs",
    DIBS: "Dibs",
}

SCHOOL_WORDS = {
    "Surgery Enhancing Drugs": "Extra Revision",
    "drug bonus": "revision bonus",
    "drugs": "revision",
    "malpractice": "bungling",
}


@cache
def _ready_made() -> tuple[str, ...]:
    return tuple(files(__name__).joinpath("patients.txt").read_text("utf-8").splitlines())


def patients_of(setup: SurgeonSetup) -> tuple[str, ...]:
    """The table's own patients, then ours. Each is a name, a colon and a complaint."""
    return setup.own_patients + _ready_made()
