"""A table's rows, with their cells named by column."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablegames.engine import Refusal

from .cells import Grid, tidy
from .csv_files import overflow, split_cells
from .headings import Column, check_header, find_header, fit
from .text_files import called, quoted, read_text, split_lines, warn_of_letters
from .workbooks import is_workbook, read_workbook

_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)")


class Row(NamedTuple):
    line: int
    """Its line in the text or its row in the sheet, from 1."""
    cells: Mapping[str, str]
    """Trimmed text by column name, with "" for an empty cell or an absent column."""
    spare: tuple[str, ...] = ()
    """Whatever stood in other columns."""
    problem: str = ""
    """Why the cells may be in the wrong columns. Such a row should be refused."""


class Table(NamedTuple):
    rows: tuple[Row, ...]
    headings: Mapping[str, str]
    """The heading found for each column, as written. Empty where there was no header."""
    above: tuple[Row, ...] = ()
    """Rows over the header: a title, or data if the header was sorted in among them."""


class Sheet(NamedTuple):
    grid: Grid
    """Trimmed cells by line or row number, from 1. Empty rows are left out."""
    separator: str
    """What stood between the cells, or "" in a workbook."""
    alphabet: str
    """The codec used, or "" for Unicode, a workbook or a paste. If set, letters may be wrong."""


def read_sheet(
    source: bytes | str, name: str = "", *, columns: Sequence[Column] = (), alphabet: str = ""
) -> Sheet:
    """Every cell of a file or a paste. `columns` helps to choose the separator or the worksheet.

    `alphabet` is one of `ALPHABETS`, for a text file that is not Unicode.
    """
    if isinstance(source, bytes) and is_workbook(source):
        return Sheet(_choose_sheet(read_workbook(source, name), columns), "", "")
    text, codec = (source, "") if isinstance(source, str) else read_text(source, name, alphabet)
    return Sheet(*split_cells(split_lines(text), columns), codec)


def read_table(
    source: bytes | str,
    columns: Sequence[Column],
    name: str = "",
    *,
    comment: str = "",
    alphabet: str = "",
) -> Table:
    """The rows under the header; with no header, columns are taken in the order given.

    Rows that begin with `comment` are left out. `name` is the file's, for refusals. A file that
    is not Unicode gives a `UnicodeWarning`, unless `alphabet` names one of `ALPHABETS`.
    """
    sheet = read_sheet(source, name, columns=columns, alphabet=alphabet)
    if isinstance(source, bytes):
        text = " ".join(cell for cells in sheet.grid.values() for cell in cells)
        guessed = bool(sheet.alphabet and not alphabet)
        warn_of_letters(text, called(name), guessed=guessed, remedy=", or name its alphabet")
    grid, separator = sheet.grid, sheet.separator
    header = find_header(grid, columns)
    body = {line: cells for line, cells in grid.items() if not _is_comment(cells, comment)}
    if header is None:
        return _by_position(body, columns)
    check_header(header, columns)
    titles = grid[header.line]
    places = {column: found[0] for column, found in header.places.items()}
    rows = [
        _row(line, cells, columns, places, overflow(cells, len(titles), separator))
        for line, cells in body.items()
        if cells != titles
    ]
    return Table(
        rows=tuple(row for row in rows if row.line > header.line),
        headings={column: titles[place] for column, place in places.items()},
        above=tuple(row for row in rows if row.line < header.line),
    )


def _is_comment(cells: list[str], mark: str) -> bool:
    text = "".join(cells)
    return bool(mark) and text.startswith(mark) and not _FORMULA_ERROR.match(text)


def _choose_sheet(sheets: Mapping[str, Grid], columns: Sequence[Column]) -> Grid:
    grids = {title: grid for title, cells in sheets.items() if (grid := tidy(cells))}
    fits = {title: fit(grid, columns) for title, grid in grids.items()}
    best = [title for title in fits if fits[title] == max(fits.values())]
    if any(grids[title] != grids[best[0]] for title in best):
        titles = ", ".join(quoted(title) for title in best[:5])
        raise Refusal(
            f"More than one sheet could be meant: {titles}. "
            "Hide or delete the others, or copy the cells that you want and paste them."
        )
    return grids[best[0]] if best else {}


def _by_position(grid: Grid, columns: Sequence[Column]) -> Table:
    used = sorted({place for cells in grid.values() for place, cell in enumerate(cells) if cell})
    if used and used[-1] - used[0] < len(columns):  # An empty column may be one of ours.
        used = list(range(used[0], used[-1] + 1))
    places = {column.name: place for column, place in zip(columns, used, strict=False)}
    wanted = ", ".join(column.name for column in columns)
    too_wide = f"With no headings, a row can have only these cells, in order: {wanted}."
    rows = (_row(line, cells, columns, places) for line, cells in grid.items())
    return Table(tuple(row._replace(problem=too_wide) if row.spare else row for row in rows), {})


def _row(
    line: int,
    cells: list[str],
    columns: Sequence[Column],
    places: Mapping[str, int],
    problem: str = "",
) -> Row:
    filled = {place: cell for place, cell in enumerate(cells) if cell}
    named = {column.name: filled.pop(places.get(column.name, -1), "") for column in columns}
    return Row(line, named, tuple(filled.values()), problem)
