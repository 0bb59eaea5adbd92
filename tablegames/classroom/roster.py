"""Pupils' names out of a pasted list or a school's export. Nothing else in it is kept."""

from collections import Counter
from collections.abc import Iterable, Iterator
from types import MappingProxyType

from tablegames.engine import require
from tablegames.sheets import Sheet
from tablegames.sheets.headings import heading_key, places_in, spelling
from tablegames.sheets.preview import Entry, Layout, Line, Preview
from tablegames.sheets.text_files import read_text
from tablegames.storage.seats import MAX_NAME, printable_name, shortened

from . import names
from .classroom import Classroom
from .names import Name
from .roster_layout import COLUMNS, lay_out

MAX_TITLE_ROWS = 2
_NO_NAMES = (
    "There are no names in that. "
    "Give one name a line, or head the columns “Name”, or “First name” and “Last name”."
)


def read_roster(data: bytes | str, name: str = "") -> list[str]:
    """The names that the preview ticks. A column that is left out is a warning."""
    preview = RosterPreview(data, name)
    ticked = [entry.title for entry in preview.entries() if entry.ticked]
    require(ticked, _NO_NAMES)
    preview.warn()
    return ticked


def enrol_missing(classroom: Classroom, names: Iterable[str]) -> int:
    """Add those who are not in the class yet, and count them. Two Sams in one list are two."""
    with classroom.store.transaction():
        classroom.refresh()
        names = list(names)
        here = _already_in(classroom, names)
        return len(classroom.enrol(name for name in names if not next(here)))


class RosterPreview(Preview):
    noun = "pupil"
    home = "the class"
    labels = MappingProxyType(
        {"whole": "Name", "first": "First name", "last": "Last name", "preferred": "Preferred name"}
    )
    editable = MappingProxyType({"name": "Name"})

    def __init__(self, data: bytes | str, name: str = "", into: Classroom | None = None) -> None:
        self.classroom = into
        super().__init__(data, name, COLUMNS)
        require(self.layout.lines, _NO_NAMES)
        # A list that was added by first names is read so again, or everybody would be in twice.
        self.first_names = into is not None and self._here(True) > self._here(False)

    def entries(self) -> list[Entry]:
        lines = self.layout.lines
        read = [names.name_from(*self._name_cells(line)) for line in lines]
        doubts = list(self._doubts(read))
        shown = _first_names(read, doubts) if self.first_names else map(str, read)
        entries = [
            self._entry_for(row, *parts)
            for row, parts in enumerate(zip(lines, shown, doubts, strict=True))
        ]
        if self.classroom:
            ticked = [entry for entry in entries if entry.ticked]
            here = _already_in(self.classroom, [entry.title for entry in ticked])
            for entry in ticked:
                entry.here = next(here)
                entry.ticked = not entry.here
        return entries

    def keep(self) -> int:
        assert self.classroom
        wanted = (entry.title for entry in self.entries() if entry.ticked or entry.here)
        return enrol_missing(self.classroom, wanted)

    def obstacle(self) -> str:
        return "" if self.layout.uses else "Choose the column that holds the names."

    def remarks(self) -> list[str]:
        guessed = len(self.layout.places()) > 1 and not places_in(self.layout.header.cells, COLUMNS)
        return ["No heading says which column is the name, so check the guess."] * guessed

    def _lay_out(self, sheet: Sheet) -> Layout:
        text = self.source
        if isinstance(text, bytes):
            text = read_text(text)[0] if sheet.separator == "," else ""
        return lay_out(sheet, typed=", " in text)

    def _why_unused(self, place: int) -> str:
        return "Only names are kept."

    def _is_private(self, place: int) -> bool:
        """The laptop may be on the projector, and a heading is enough to know a column by."""
        return place not in self.layout.uses and bool(self.layout.header.at(place))

    def _here(self, first_names: bool) -> int:
        self.first_names = first_names
        return sum(entry.here for entry in self.entries())

    def _name_cells(self, line: Line) -> list[str]:
        return [self.layout.read(line, use) for use in ("whole", "first", "preferred", "last")]

    def _entry_for(self, row: int, line: Line, name: str, doubt: str) -> Entry:
        cells = self._edited(row, {"name": name})
        whole = printable_name(cells["name"])
        entry = Entry(line, cells, shortened(whole), doubt=doubt)
        if not any(map(str.isalpha, whole)) and not (whole and row in self._edits):
            entry.fault = doubt or "There is no name here."
        elif len(whole) > MAX_NAME:
            entry.remark = f"Shortened to fit {MAX_NAME} characters."
        elif row not in self._edits and any(map(names.has_remark, self._name_cells(line))):
            entry.remark = "A remark beside the name is left out."
        entry.ticked = self._is_wanted(row, entry)
        return entry

    def _doubts(self, read: list[Name]) -> Iterator[str]:
        """For each row, why it seems not to be another pupil."""
        lines, header = self.layout.lines, self.layout.header
        headings = [self._is_headings(line) for line in lines]
        titles = self._titles()
        usual = self._usually_filled()
        standings = self._places_headed("standing")
        # An attendance report or a form has a row for each visit, not for each pupil.
        visits = bool(self._places_headed("joined"))
        seen: dict[tuple[str, ...], tuple[Line, int]] = {}
        section = 0
        surnamed = any(name.family for name in read)
        for line, name, again, before in zip(
            lines, read, headings, [*headings[1:], False], strict=True
        ):
            section += again
            written = " ".join(filter(None, self._name_cells(line))) or line.filled[0]
            standing = next(filter(names.is_not_a_pupils, map(line.at, standings)), "")
            who = (str(name).casefold(), *_addresses(line))
            earlier, its_section = seen.get(who, (None, 0))
            lone = surnamed and names.may_be_summary(written) and _has_figure(line)
            if again:
                yield "It looks like headings."
            elif line.number in titles:
                yield "It is above the headings."
            elif self._is_banner(line) or (before and len(line.filled) == 1 < len(header.filled)):
                yield "It looks like a title."
            elif lone or names.is_summary(written) or self._is_sparse(line, usual):
                yield "It looks like a title or a summary."
            elif names.is_note(written):
                yield "It looks like a note, not a name."
            elif standing:
                yield f"The list says “{standing}”."
            elif earlier and (_addresses(line) or visits or section > its_section):
                yield f"The same pupil as in row {earlier.number}."
            else:
                seen[who] = line, section
                yield ""

    def _is_headings(self, line: Line) -> bool:
        cells = [cell for cell in self._name_cells(line) if cell]
        named = bool(cells) and all(places_in([cell], COLUMNS) for cell in cells)
        return named or line == self.layout.header

    def _is_banner(self, line: Line) -> bool:
        """One cell merged across the table. Across two cells, it may be a pupil called Li Li."""
        first, *rest = line.filled
        halves = "last" in self.layout.uses.values()
        return set(rest) == {first} and (len(rest) > 1 or (halves and " " in first))

    def _titles(self) -> set[int]:
        """The rows above the headings, unless sorting has left the headings among the pupils."""
        top = self.layout.header.number
        above = [line for line in self.layout.lines if line.number < top]
        widths = {len(line.filled) for line in self.layout.lines if line.number > top}
        alike = [
            line
            for line in above
            if (len(line.filled) in widths or not widths)
            and all(map(names.looks_like_name, filter(None, self._name_cells(line))))
        ]
        sorted_in = len(alike) > MAX_TITLE_ROWS or any(len(line.filled) > 2 for line in alike)
        return {line.number for line in above} - {line.number for line in alike if sorted_in}

    def _has_both_names(self, line: Line) -> bool:
        return sum(map(bool, self._name_cells(line))) > 1

    def _usually_filled(self) -> set[int]:
        """The other columns that every pupil with two names has filled, such as an address."""
        full = list(filter(self._has_both_names, self.layout.lines))
        others = set(self.layout.places()) - set(self.layout.uses)
        return {place for place in others if full and all(line.at(place) for line in full)}

    def _is_sparse(self, line: Line, usual: set[int]) -> bool:
        """Half a name, a figure, and a gap where pupils have none: a summary in any language."""
        return _has_figure(line) and not self._has_both_names(line) and not all(map(line.at, usual))

    def _places_headed(self, kind: str) -> list[int]:
        words = set(map(spelling, names.WORDS["headings"][kind]))
        return [
            at for at, cell in enumerate(self.layout.header.cells) if heading_key(cell) in words
        ]


def _already_in(classroom: Classroom, listed: Iterable[str]) -> Iterator[bool]:
    here = Counter(pupil.name.casefold() for pupil in classroom.register.pupils)
    for name in listed:
        here[name.casefold()] -= 1
        yield here[name.casefold()] >= 0


def _has_figure(line: Line) -> bool:
    return any(cell[0].isdigit() and cell[-1] in "0123456789%" for cell in line.filled[1:])


def _addresses(line: Line) -> tuple[str, ...]:
    return tuple(cell.casefold() for cell in line.cells if "@" in cell)


def _first_names(read: list[Name], doubts: list[str]) -> list[str]:
    """Two who share a first name are told apart by as little of the last as will do."""
    families: dict[str, set[str]] = {}
    for name, doubt in zip(read, doubts, strict=True):
        if not doubt:
            families.setdefault(name.given, set()).add(name.family)
    shown = []
    for name, doubt in zip(read, doubts, strict=True):
        others = families.get(name.given, set()) - {name.family}
        starts = (name.family[:length] for length in range(len(name.family)))
        apart = (each for each in starts if not any(other.startswith(each) for other in others))
        shown.append(str(name if doubt else Name(name.given, next(apart, name.family))))
    return shown
