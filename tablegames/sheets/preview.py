"""An import before it is kept: what was read, what was guessed, and the teacher's corrections."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from tablegames.engine import require

from . import ALPHABETS, Column, Sheet, read_sheet
from .text_files import called, quoted

MAX_ROWS = 2_000
MAX_COLUMNS = 500
MAX_CELLS = 100_000


class Line(NamedTuple):
    number: int
    cells: Sequence[str]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Layout:
    """A sheet's rows, and the field that each of its columns seems to hold."""

    lines: list[Line]
    header: Line = Line(0, ())  # noqa: RUF009
    uses: dict[int, str] = field(default_factory=dict)

    def cells_at(self, place: int) -> list[str]:
        """What is filled in under a heading."""
        below = (line for line in self.lines if line.number > self.header.number)
        return [cell for line in below if (cell := line.at(place))]

    def places(self) -> list[int]:
        """Of the columns that hold anything or have a use."""
        below = (line for line in self.lines if line.number > self.header.number)
        filled = {place for line in below for place, cell in enumerate(line.cells) if cell}
        return sorted(filled | set(self.uses))

    def read(self, line: Line, use: str) -> str:
        places = sorted(place for place in self.uses if self.uses[place] == use)
        return " ".join(filter(None, map(line.at, places)))


class SheetColumn(NamedTuple):
    place: int
    heading: str
    sample: str
    use: str
    """The field that it fills, or "" if it is left out."""
    remark: str
    """Why it is left out."""
    asks: bool
    """Whether the teacher has yet to say what it is."""


@dataclass
class Entry:
    """One pupil or card to be, or a row that seems to be neither."""

    line: Line
    cells: Mapping[str, str]
    """What the teacher can edit, by field."""
    title: str
    details: str = ""
    doubt: str = ""
    """Why it starts unticked."""
    fault: str = ""
    """Why it cannot be ticked until it is edited."""
    here: bool = False
    """Whether it was added before, and so will not be again."""
    remark: str = ""
    ticked: bool = False


class Preview(ABC):
    """Nothing is stored before `keep`. Rows go by their index, since a line may hold several."""

    noun: str
    """What a row becomes: "pupil"."""
    home: str
    """Where it goes: "the class"."""
    labels: Mapping[str, str]
    """What a column can be, by field."""
    editable: Mapping[str, str]
    """The labels of an entry's cells."""
    choices: Mapping[str, list[str]] = MappingProxyType({})
    """What a cell may hold, where only a few things will do."""
    first_names: bool | None = None
    """Whether only first names are kept, or None where that is not offered."""

    def __init__(self, source: bytes | str, name: str, columns: Sequence[Column]) -> None:
        self.source, self.name, self.wanted = source, name, tuple(columns)
        self._chosen: dict[int, str] = {}
        self._ticks: dict[int, bool] = {}
        self._edits: dict[int, dict[str, str]] = {}
        self._read("")

    @abstractmethod
    def entries(self) -> Sequence[Entry]: ...

    @abstractmethod
    def keep(self) -> int:
        """Store what is ticked, and count it."""

    @abstractmethod
    def _lay_out(self, sheet: Sheet) -> Layout: ...

    @abstractmethod
    def _why_unused(self, place: int) -> str: ...

    def _asks_about(self, place: int) -> bool:
        return False

    def _is_private(self, place: int) -> bool:
        return False

    def remarks(self) -> list[str]:
        """What is assumed of every row."""
        return []

    def obstacle(self) -> str:
        """What the teacher must settle before anything can be kept."""
        asked = [column.heading for column in self.columns() if column.asks]
        return f"Choose what {quoted(asked[0])} is, or leave it out." if asked else ""

    def columns(self) -> list[SheetColumn]:
        columns = []
        for place in self.layout.places():
            use = self.layout.uses.get(place, "")
            heading = self.layout.header.at(place) or f"Column {place + 1}"
            cells = [] if self._is_private(place) else self.layout.cells_at(place)
            sample = ", ".join(list(dict.fromkeys(cells))[:3])
            asks = not use and place not in self._chosen and self._asks_about(place)
            remark = "" if use or self._chosen.get(place) == "" else self._why_unused(place)
            columns.append(SheetColumn(place, heading, sample, use, remark, asks))
        return columns

    def choose_alphabet(self, alphabet: str) -> None:
        require(self.sheet.alphabet, "That file says which alphabet it is in.")
        require(alphabet in ALPHABETS.values(), "That is not one of the alphabets.")
        self._read(alphabet)

    def choose_use(self, place: int, use: str) -> None:
        require(place in self.layout.places(), "There is no such column.")
        require(not use or use in self.labels, "A column cannot be used for that.")
        self._chosen = {at: other for at, other in self._chosen.items() if not use or other != use}
        self._chosen[place] = use
        self._use(place, use)

    def tick(self, row: int, ticked: bool) -> None:
        self._entry(row)
        self._ticks[row] = ticked

    def edit(self, row: int, cells: Mapping[str, str]) -> None:
        """Only what differs is noted, so that the rest still follows its column."""
        shown = self._entry(row).cells
        changed = {name: cell for name, cell in cells.items() if shown.get(name, cell) != cell}
        if changed:
            self._edits.setdefault(row, {}).update(changed)
            self._ticks[row] = True

    def warn(self, more: Iterable[str] = ()) -> None:
        """Tell a caller in Python, who sees no preview, what it would have pointed out."""
        unread = [column.place for column in self.columns() if not column.use]
        messages = [
            f"The column {quoted(heading)} was not read."
            if (heading := self.layout.header.at(place))
            else f"Column {place + 1}, which has no heading, was not read."
            for place in unread
        ]
        if alphabet := self.sheet.alphabet:
            messages.append(
                f"{called(self.name)} is not Unicode, and was read as {alphabet}. "
                "If any letters are wrong, decode it first and pass the text."
            )
        for message in (*messages, *more):
            warnings.warn(message, stacklevel=3)

    def _read(self, alphabet: str) -> None:
        sheet = read_sheet(self.source, self.name, columns=self.wanted, alphabet=alphabet)
        over = f"{called(self.name)} is over the limit of"
        filled = [at for cells in sheet.grid.values() for at, cell in enumerate(cells) if cell]
        require(len(set(filled)) <= MAX_COLUMNS, f"{over} {MAX_COLUMNS} columns.")
        require(len(filled) <= MAX_CELLS, f"{over} {MAX_CELLS:,} filled cells.")
        layout = self._lay_out(sheet)
        require(len(layout.lines) <= MAX_ROWS, f"{over} {MAX_ROWS:,} rows.")
        self.layout, self.sheet = layout, sheet
        for place, use in self._chosen.items():
            self._use(place, use)

    def _use(self, place: int, use: str) -> None:
        uses = {at: other for at, other in self.layout.uses.items() if at != place and other != use}
        self.layout.uses = uses | ({place: use} if use else {})

    def _entry(self, row: int) -> Entry:
        require(0 <= row < len(self.layout.lines), "There is no such row.")
        return self.entries()[row]

    def _edited(self, row: int, cells: Mapping[str, str]) -> dict[str, str]:
        return {**cells, **self._edits.get(row, {})}

    def _is_wanted(self, row: int, entry: Entry) -> bool:
        return not entry.fault and self._ticks.get(row, not entry.doubt)
