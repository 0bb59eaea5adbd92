"""The one reader of tables, from a file or a paste, and the one writer."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .refusal import Refusal, require
from .text_files import decode, quoted, split_lines, visible
from .workbooks import Grid, is_workbook, read_workbook

__all__ = ["Column", "Row", "Table", "read_table", "write_csv"]

_SEPARATORS = "\t;,|"  # On a tie the earlier wins, as a comma may be part of a cell.
_FORMULA_STARTS = ("=", "+", "-", "@")
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)")
_END = "\x00end"


class Column(NamedTuple):
    name: str
    synonyms: tuple[str, ...] = ()
    required: bool = True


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


class _Header(NamedTuple):
    line: int
    places: dict[str, list[int]]


def read_table(
    source: bytes | str, columns: Sequence[Column], name: str = "", *, comment: str = ""
) -> Table:
    """The rows under the header; with no header, columns are taken in the order given.

    Rows that begin with `comment` are left out. `name` is the file's, for refusals.
    """
    if isinstance(source, bytes) and is_workbook(source):
        grid, separator = _choose_sheet(read_workbook(source, name), columns), ""
    else:
        text = source if isinstance(source, str) else decode(source, name)
        grid, separator = _split(split_lines(text), columns)
    header = _find_header(grid, columns)
    body = {line: cells for line, cells in grid.items() if not _is_comment(cells, comment)}
    if header is None:
        return _by_position(body, columns)
    _check_header(header, columns)
    titles = grid[header.line]
    places = {column: found[0] for column, found in header.places.items()}
    rows = [
        _row(line, cells, columns, places, _overflow(cells, len(titles), separator))
        for line, cells in body.items()
        if cells != titles
    ]
    return Table(
        rows=tuple(row for row in rows if row.line > header.line),
        headings={column: titles[place] for column, place in places.items()},
        above=tuple(row for row in rows if row.line < header.line),
    )


def write_csv(rows: Iterable[Iterable[str | float]]) -> bytes:
    """A CSV file that Excel opens as UTF-8, and in which no text can run as a formula."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows([_defused(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")


def _defused(cell: str | float) -> str | float:
    if isinstance(cell, str) and visible(cell).lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def _tidy(grid: Grid) -> Grid:
    """Trim every cell, and drop rows that are empty or only Markdown's rules and fences."""
    rows = {line: [_trimmed(cell) for cell in cells] for line, cells in grid.items()}
    return {line: cells for line, cells in rows.items() if "".join(cells).strip("-:`")}


def _trimmed(cell: str) -> str:
    cell = unicodedata.normalize("NFC", visible(cell)).strip()
    defused = cell.startswith("'") and cell[1:].lstrip().startswith(_FORMULA_STARTS)
    return cell[1:].lstrip() if defused else cell


def _is_comment(cells: list[str], mark: str) -> bool:
    text = "".join(cells)
    return bool(mark) and text.startswith(mark) and not _FORMULA_ERROR.match(text)


def _choose_sheet(sheets: Mapping[str, Grid], columns: Sequence[Column]) -> Grid:
    grids = {title: grid for title, cells in sheets.items() if (grid := _tidy(cells))}
    fits = {title: _fit(grid, columns) for title, grid in grids.items()}
    best = [title for title, fit in fits.items() if fit == max(fits.values())]
    if any(grids[title] != grids[best[0]] for title in best):
        titles = ", ".join(quoted(title) for title in best[:5])
        raise Refusal(
            f"More than one sheet could be meant: {titles}. "
            "Hide or delete the others, or copy the cells that you want and paste them."
        )
    return grids[best[0]] if best else {}


def _split(lines: list[str], columns: Sequence[Column]) -> tuple[Grid, str]:
    """Cut lines into cells, by whichever separator makes most sense of them."""
    separators = _SEPARATORS
    if declared := re.fullmatch(r'"?sep=([^"\w])"?[\s,;]*', lines[0], re.IGNORECASE):
        separators, lines = declared[1], ["", *lines[1:]]
    wide = max(min(2, len(columns)), sum(column.required for column in columns))
    cuts = {separator: _cut(lines, separator) for separator in separators}

    def sense(separator: str) -> tuple[int, int]:
        grid = cuts[separator][0]
        return _fit(grid, columns), sum(len(cells) >= wide for cells in grid.values())

    separator = max(separators, key=sense)
    grid, unclosed = cuts[separator]
    require(not unclosed, f"Line {unclosed} opens a quotation mark that is never closed.")
    return grid, separator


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
    return _tidy(grid), 0 if cells == [_END] else last


def _key(heading: str) -> str:
    """A heading without its case, spacing, punctuation or a remark in brackets."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", heading[:100].casefold()) or heading


def _find_header(grid: Grid, columns: Sequence[Column]) -> _Header | None:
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
            return _Header(line, places)
        if len(places) > (len(nearest.places) if nearest else 1):
            nearest = _Header(line, places)
    return nearest


def _missing(places: Mapping[str, object], columns: Sequence[Column]) -> list[str]:
    return [column.name for column in columns if column.required and column.name not in places]


def _fit(grid: Grid, columns: Sequence[Column]) -> int:
    """2 for a whole header, 1 for part of one, 0 for none."""
    header = _find_header(grid, columns)
    return 0 if header is None else 1 if _missing(header.places, columns) else 2


def _check_header(header: _Header, columns: Sequence[Column]) -> None:
    where = f"The headings in row {header.line} have"
    if missing := _missing(header.places, columns):
        wanted = ", ".join(column.name for column in columns)
        raise Refusal(f"{where} no “{missing[0]}” column. The columns are: {wanted}.")
    for column, found in header.places.items():
        require(len(found) == 1, f"{where} more than one “{column}” column. Keep only one.")


def _by_position(grid: Grid, columns: Sequence[Column]) -> Table:
    used = sorted({place for cells in grid.values() for place, cell in enumerate(cells) if cell})
    if used and used[-1] - used[0] < len(columns):  # An empty column may be one of ours.
        used = list(range(used[0], used[-1] + 1))
    places = {column.name: place for column, place in zip(columns, used, strict=False)}
    wanted = ", ".join(column.name for column in columns)
    too_wide = f"With no headings, a row can have only these cells, in order: {wanted}."
    rows = (_row(line, cells, columns, places) for line, cells in grid.items())
    return Table(tuple(row._replace(problem=too_wide) if row.spare else row for row in rows), {})


def _overflow(cells: list[str], width: int, separator: str) -> str:
    """Notice a separator typed inside a cell, which pushes the later cells along."""
    if not separator or len(cells) <= width:
        return ""
    split_number = separator == "," and re.search(r"(^|,)\d+,\d", ",".join(cells))
    if not split_number and not any(cells[width:]):
        return ""
    advice = ' Put quotation marks round a cell with a comma in it: "0,5".' * (separator == ",")
    return f"This row has more cells than there are headings.{advice}"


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
