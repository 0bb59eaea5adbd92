"""Cells in lines of text: CSV, its cousins with other separators, and pastes."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from tablegames.engine import Refusal, require

from .cells import Grid, defused, tidy
from .headings import Column, fit

_SEPARATORS = "\t;,|"  # On a tie the earlier wins, as a comma may be part of a cell.
_END = "\x00end"


def write_csv(rows: Iterable[Iterable[str | float]]) -> bytes:
    """A CSV file that Excel opens as UTF-8, and in which no text can run as a formula."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows([defused(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")


def split_cells(lines: list[str], columns: Sequence[Column]) -> tuple[Grid, str]:
    """Cut lines into cells, by the separator that finds the headings, or else the most rows.

    `csv.Sniffer` knows no headings and prefers the comma in "Li, Ann;9B". clevercsv does better,
    but has no wheels for Python 3.15.
    """
    separators = _SEPARATORS
    if declared := re.fullmatch(r'"?sep=([^"\w])"?[\s,;]*', lines[0], re.IGNORECASE):
        separators, lines = declared[1], ["", *lines[1:]]
    wide = max(min(2, len(columns) or 2), sum(column.required for column in columns))
    cuts = {separator: _cut(lines, separator) for separator in separators}

    def sense(separator: str) -> tuple[int, int, int]:
        grid = cuts[separator][0]
        rows = sum(len(cells) >= wide for cells in grid.values())
        # The wrong separator leaves quotation marks in the cells.
        strays = sum(cell.count('"') for cells in grid.values() for cell in cells)
        return fit(grid, columns), rows, -strays if wide > 1 else 0

    separator = max(separators, key=sense)
    grid, unclosed = cuts[separator]
    require(not unclosed, f"Line {unclosed} opens a quotation mark that is never closed.")
    return grid, separator


def overflow(cells: list[str], width: int, separator: str) -> str:
    """Notice a separator typed inside a cell, which pushes the later cells along."""
    if not separator or len(cells) <= width:
        return ""
    split_number = separator == "," and re.search(r"(^|,)\d+,\d", ",".join(cells))
    if not split_number and not any(cells[width:]):
        return ""
    advice = ' Put quotation marks round a cell with a comma in it: "0,5".' * (separator == ",")
    return f"This row has more cells than there are headings.{advice}"


def _cut(lines: list[str], separator: str) -> tuple[Grid, int]:
    """The rows, and the line of a quotation mark left open (or 0)."""
    reader = csv.reader(
        (f"{line}\n" for line in (*lines, _END)), delimiter=separator, skipinitialspace=True
    )
    grid: Grid = {}
    line = 1
    try:
        for cells in reader:
            grid[line], line = cells, reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f"Line {line} has a cell of over {csv.field_size_limit():,} characters. "
            "Is a quotation mark left open?"
        ) from None
    # An open quotation mark swallows everything after it, the end marker too.
    last, cells = grid.popitem()
    return tidy(grid), 0 if cells == [_END] else last
