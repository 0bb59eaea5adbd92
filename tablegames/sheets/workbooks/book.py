"""What every kind of workbook is read into: rows of text, within limits, with merges filled in."""

import re
from collections.abc import Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import NamedTuple

from tablegames.engine import Refusal

from ..cells import Grid
from ..text_files import MAX_LINES, called

MAX_CELLS = 2_000_000
MAX_CHARACTERS = 20_000_000


class Merge(NamedTuple):
    lines: range
    """Counted from 1."""
    places: range
    """Counted from 0."""


class Book:
    """A few bytes can ask for a billion cells, so everything is counted before it is made."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.sheets: dict[str, Grid] = {}
        self._cells = self._characters = 0

    def count(self, cells: int = 0, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        self._limit(self._cells, MAX_CELLS, "cells")
        self._limit(self._characters, MAX_CHARACTERS, "characters")

    def add_row(self, sheet: str, line: int, cells: list[str]) -> None:
        """The cells must have been counted."""
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self._limit(line, MAX_LINES, "rows")
            self.count(characters=sum(map(len, cells)))
            self.sheets.setdefault(sheet, {})[line] = cells

    def fill(self, sheet: str, merges: Sequence[Merge]) -> None:
        """Repeat a merged cell wherever it would leave a gap in the table.

        A merge that only makes a cell taller or wider adds no row or column, and a title that is
        alone in its row stays one cell.
        """
        grid = self.sheets.get(sheet, {})
        last = max(grid, default=0)
        filled = {line: [at for at, cell in enumerate(row) if cell] for line, row in grid.items()}
        used = {place for places in filled.values() for place in places}
        width = max(used, default=0) + 1
        for lines, places in merges:
            if not lines or not places or places.start >= len(grid.get(lines.start, ())):
                continue
            text = grid[lines.start][places.start]
            lines, places = lines[: last + 1 - lines.start], places[: width - places.start]
            self.count(len(lines) * len(places))
            for line in lines:
                if filled.get(line, [places.start]) == [places.start]:
                    continue
                row = grid[line]
                self.count(max(0, places.stop - len(row)), len(text) * len(places))
                for place in used.intersection(places):
                    row.extend([""] * (place + 1 - len(row)))
                    row[place] = text

    def _limit(self, count: int, most: int, things: str) -> None:
        if count > most:
            raise Refusal(f"{called(self.name)} is over the limit of {most:,} {things}.")


def as_typed(value: object, number_format: str = "") -> str:
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    number = Decimal(f"{value:.15g}")  # Spreadsheets keep 15 digits; the rest is noise.
    # A per cent sign scales the number, unless the format has it as a quoted label.
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        number = number.scaleb(2)
    return f"{number:f}%" if "%" in number_format else f"{number:f}"
