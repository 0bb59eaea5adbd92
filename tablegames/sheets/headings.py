"""Finding the row of headings, however its columns are ordered and spelt."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tablegames.engine import Refusal, require

from .cells import Grid

_MOST_TITLE_LINES = 30


class Column(NamedTuple):
    name: str
    synonyms: tuple[str, ...] = ()
    required: bool = True


class Header(NamedTuple):
    line: int
    places: dict[str, list[int]]


def find_header(grid: Grid, columns: Sequence[Column]) -> Header | None:
    """The first row to name every required column, or failing that the nearest miss.

    Where no column is required, it is the row that names most: a title may name one too.
    """
    required = any(column.required for column in columns)
    wanted = tuple(columns)
    nearest = None
    for line, cells in grid.items():
        if nearest and not required and line > nearest.line + _MOST_TITLE_LINES:
            break
        places = places_in(cells, wanted)
        if required and not _missing(places, columns):
            return Header(line, places)
        if len(places) > (len(nearest.places) if nearest else int(required)):
            nearest = Header(line, places)
    return nearest


def places_in(cells: Sequence[str], columns: tuple[Column, ...]) -> dict[str, list[int]]:
    """Where a row names each column, in the order of the column's synonyms."""
    spellings = _spellings(columns)
    found = []
    for place, cell in enumerate(cells):
        if cell and (known := spellings.get(spelling(cell)) or spellings.get(heading_key(cell))):
            found.append((*known, place))
    places: dict[str, list[int]] = {}
    named = {column for rank, column, _ in found if rank == 0}
    for rank, column, place in sorted(found):
        if rank == 0 or column not in named:  # A column's own name outranks a synonym.
            places.setdefault(column, []).append(place)
    return places


def fit(grid: Grid, columns: Sequence[Column]) -> int:
    """2 for a whole header, 1 for part of one, 0 for none."""
    header = find_header(grid, columns)
    return 0 if header is None else 1 if _missing(header.places, columns) else 2


def check_header(header: Header, columns: Sequence[Column]) -> None:
    where = f"The headings in row {header.line} have"
    if missing := _missing(header.places, columns):
        wanted = ", ".join(column.name for column in columns)
        raise Refusal(f"{where} no “{missing[0]}” column. The columns are: {wanted}.")
    for column, found in header.places.items():
        require(len(found) == 1, f"{where} more than one “{column}” column. Keep only one.")


def spelling(text: str) -> str:
    """A few words without their case, accents, spacing or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text[:100].casefold())) or text


def heading_key(heading: str) -> str:
    """A heading's spelling, less any remark in brackets."""
    return spelling(re.sub(r"\(.*?\)|\[.*?\]", "", heading[:100]).strip() or heading)


@cache
def _spellings(columns: tuple[Column, ...]) -> dict[str, tuple[int, str]]:
    """Each spelling's rank among its column's words, and that column. The best rank has it."""
    words = [
        (rank, spelling(word), column.name)
        for column in columns
        for rank, word in enumerate((column.name, *column.synonyms))
    ]
    return {word: (rank, column) for rank, word, column in sorted(words, reverse=True)}


def _missing(places: Mapping[str, object], columns: Sequence[Column]) -> list[str]:
    return [column.name for column in columns if column.required and column.name not in places]
