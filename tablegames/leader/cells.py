"""The six colours of cell, whose they are (L2), and how many a location may hold."""

from collections.abc import Mapping
from numbers import Integral
from reprlib import repr as brief
from typing import Literal

from tablegames.engine import Refusal, require

Colour = Literal["black", "green", "yellow", "red", "white", "blue"]

VIRUS: tuple[Colour, ...] = ("black", "green", "yellow")
ANTIBODIES: tuple[Colour, ...] = ("red", "white", "blue")
COLOURS = VIRUS + ANTIBODIES
COLUMN = {colour: column for column, colour in enumerate(COLOURS)}
"""Where each colour stands in a row of six."""

Cells = Mapping[str, int] | Mapping[Colour, int]
"""How many cells of each colour a location holds. A colour that is left out has none."""

# Well above the two million or so that runaway growth can reach in a game.
MAX_CELLS = 10_000_000


def in_a_row(cells: Cells) -> list[int]:
    """The six counts in the order of L2."""
    require(
        isinstance(cells, Mapping),
        "Give the cells as a count for each colour, such as {'black': 50, 'red': 30}.",
    )
    row = dict.fromkeys(COLOURS, 0)
    for colour, count in cells.items():
        if colour not in COLOURS:
            raise Refusal(f"{brief(colour)} is not a colour. Choose from {', '.join(COLOURS)}.")
        row[colour] = whole_number(count, f"The number of {colour} cells", 0, MAX_CELLS)
    return list(row.values())


def whole_number(value: object, what: str, least: int, most: int) -> int:
    """The value as an `int` (NumPy's integers pass too), or a refusal that states the limits."""
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise Refusal(f"{what} must be a whole number from {least:,} to {most:,}.")
    return int(value)
