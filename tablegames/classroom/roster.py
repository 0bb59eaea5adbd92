"""Pupils' names out of a pasted list or a school's export. Nothing else in it is kept."""

import re
from collections import Counter
from collections.abc import Iterable

from tablegames.engine import require
from tablegames.sheets import Column, Row, Table, read_table
from tablegames.sheets.text_files import quoted
from tablegames.storage.seats import MAX_NAME, tidy_name

from .classroom import Classroom

_WHOLE = ("Names", "Full name", "Display name", "Pupil", "Pupils", "Student", "Students")
_FIRST = ("First", "Forename", "Given name", "Legal forename", "Student first name")
_LAST = ("Last", "Surname", "Family name", "Legal surname", "Student last name")
COLUMNS = (
    Column("Name", (*_WHOLE, "Pupil name", "Student name", "Learner name"), required=False),
    Column("First name", _FIRST, required=False),
    Column("Last name", _LAST, required=False),
)
MAX_TITLE_ROWS = 2
_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")
_ADVICE = "Give one name a line, or head the columns “Name”, or “First name” and “Last name”."


def read_roster(source: bytes | str, file_name: str = "") -> list[str]:
    table = read_table(source, COLUMNS, file_name)
    found = _under_headings(table) if table.headings else _without_headings(table.rows)
    names = []
    for line, written in found:
        name = _BULLET.sub("", " ".join(written.split()))
        require(
            len(name) <= MAX_NAME,
            f"Line {line}: {quoted(name)} is over the {MAX_NAME} characters that a name can have.",
        )
        names.append(tidy_name(name))
    require(any(names), f"There are no names in that. {_ADVICE}")
    return list(filter(None, names))


def enrol_missing(classroom: Classroom, names: Iterable[str]) -> int:
    """Add those who are not in the class yet, and count them. Two Sams in one list are two."""
    with classroom.store.transaction():
        classroom.refresh()
        here = Counter(pupil.name.casefold() for pupil in classroom.register.pupils)
        missing = []
        for name in names:
            here[name.casefold()] -= 1
            if here[name.casefold()] < 0:
                missing.append(name)
        return len(classroom.enrol(missing))


def _under_headings(table: Table) -> list[tuple[int, str]]:
    # Sorting a sheet can leave its headings among the names, with pupils above them.
    widths = {len(_cells(row)) for row in table.rows}
    above = [row for row in table.above if len(_cells(row)) in widths]
    titles = len(above) <= MAX_TITLE_ROWS and all(len(_cells(row)) <= 2 for row in above)
    rows = table.rows if titles else (*above, *table.rows)
    for row in rows:
        require(not row.problem, f"Line {row.line} has more cells than there are headings.")
    return [(row.line, _name(row)) for row in rows]


def _name(row: Row) -> str:
    whole, first, last = (row.cells[column.name] for column in COLUMNS)
    given = first or whole
    return given if not first and last in whole.split() else f"{given} {last}"


def _without_headings(rows: tuple[Row, ...]) -> list[tuple[int, str]]:
    lines = {row.line: [cell for cell in _cells(row) if _could_be_name(cell)] for row in rows}
    lines = {line: cells for line, cells in lines.items() if cells}
    if len(lines) == 1:
        return [(line, cell) for line, cells in lines.items() for cell in cells]
    # Two columns are a name's halves, unless the first holds whole names and the second remarks.
    halves = 2 * sum(" " in cells[0] for cells in lines.values()) < len(lines)
    halves = halves and 2 * sum(len(cells) == 2 for cells in lines.values()) > len(lines)
    for line, cells in lines.items():
        require(
            len(cells) <= (2 if halves else 1),
            f"Line {line} has {len(cells)} cells, and no heading says which is the name. {_ADVICE}",
        )
    return [(line, " ".join(cells)) for line, cells in lines.items()]


def _cells(row: Row) -> list[str]:
    return [cell for cell in (*row.cells.values(), *row.spare) if cell]


def _could_be_name(cell: str) -> bool:
    """Not a number, a date, a form such as 9B, or an email address."""
    return any(map(str.isalpha, cell)) and not re.search(r"\w@\w|^\d+\w*$", cell)
