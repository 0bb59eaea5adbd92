"""The two sides (L2), the locations (L3) and the status table that counts their cells (L16)."""

from collections.abc import Iterable
from typing import Literal

from .cells import ANTIBODIES, COLOURS, VIRUS, Colour

Side = Literal["virus", "doctor"]
SIDES: tuple[Side, ...] = ("virus", "doctor")
COLOURS_OF: dict[Side, tuple[Colour, ...]] = {"virus": VIRUS, "doctor": ANTIBODIES}

Location = Literal["brain", "heart", "lungs", "liver", "colon", "testes", "testes2"]
LOCATIONS: tuple[Location, ...] = ("brain", "heart", "lungs", "liver", "colon", "testes", "testes2")

Row = tuple[int, ...]
"""One location's six counts, in the order of L2."""
Body = dict[Location, Row]
"""A status table: the locations that exist, in the order of `LOCATIONS`. Never changed in place."""

EMPTY: Row = (0,) * len(COLOURS)


def empty_body() -> Body:
    """L3: six locations, empty at first."""
    return dict.fromkeys(LOCATIONS[:6], EMPTY)


def other(side: Side) -> Side:
    return "doctor" if side == "virus" else "virus"


def armies(row: Row) -> tuple[int, int]:
    """The virus's cells, and the antibodies'."""
    black, green, yellow, red, white, blue = row
    return black + green + yellow, red + white + blue


def cells_of(side: Side, row: Row) -> int:
    return armies(row)[side == "doctor"]


def margin(row: Row) -> int:
    """How many more cells the virus has than the antibodies."""
    virus, doctor = armies(row)
    return virus - doctor


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final
