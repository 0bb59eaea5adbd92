"""Finding the row of headings, however its columns are ordered and spelt."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablegames.engine import Refusal, require

from .cells import Grid


class Column(NamedTuple):
    name: str
    synonyms: tuple[str, ...] = ()
    required: bool = True


class Header(NamedTuple):
    line: int
    places: dict[str, list[int]]


def find_header(grid: Grid, columns: Sequence[Column]) -> Header | None:
    """The first row to name every required column, or failing that the nearest miss."""
    names = {_key(word): each.name for each in columns for word in (each.name, *each.synonyms)}
    nearest = None
    for line, cells in grid.items():
        places: dict[str, list[int]] = {}
        for place, cell in enumerate(cells):
            if cell and (column := names.get(_key(cell))):
                places.setdefault(column, []).append(place)
        for column, found in places.items():  # A column's own name outranks a synonym.
            places[column] = [at for at in found if _key(cells[at]) == _key(column)] or found
        if places and not _missing(places, columns):
            return Header(line, places)
        if len(places) > (len(nearest.places) if nearest else 1):
            nearest = Header(line, places)
    return nearest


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


def _key(heading: str) -> str:
    """A heading without its case, spacing, punctuation or a remark in brackets."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", heading[:100].casefold()) or heading


def _missing(places: Mapping[str, object], columns: Sequence[Column]) -> list[str]:
    return [column.name for column in columns if column.required and column.name not in places]
