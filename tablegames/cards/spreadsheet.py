"""Cards from a spreadsheet: a row for each card, and a column for each simple field."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tablegames.engine import Refusal, require
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.sheets import Sheet, write_csv
from tablegames.sheets.csv_files import overflow
from tablegames.sheets.headings import heading_key, places_in, spelling
from tablegames.sheets.preview import Entry, Layout, Line, Preview
from tablegames.sheets.text_files import quoted
from tablegames.storage.seats import shortened

from .library import Library
from .owners import folded
from .records import AnyHolding
from .sheet_fields import WORDS, Field, fields_of, said
from .sheet_layout import lay_out

_MAKER = Field("maker", "Made by")
_COPIES = Field("copies", "Quantity")
_ABOVE = "It is above the headings."
_BOOKKEEPING = set(map(spelling, WORDS["bookkeeping"]))


def sheet_template(kind: AnyCardKind) -> bytes:
    """A CSV file of headings, to fill in and import."""
    return write_csv([[field.name for field in fields_of(kind)]])


def read_cards(library: Library, kind: str, source: bytes | str, name: str = "") -> list[Card]:
    """The cards in a file or a paste, or a refusal with the first bad row and its reason.

    A column or a row that is left out is a warning.
    """
    preview = CardsPreview(library, kind, source, name)
    entries = preview.checked_entries()
    preview.warn(preview.left_out(entries))
    return [entry.card for entry in entries if entry.card and entry.ticked]


def import_sheet(
    library: Library, kind: str, source: bytes | str, name: str = "", *, maker: str = ""
) -> list[AnyHolding]:
    """Add every card as a prototype, or none. One that the library has already is passed over.

    `maker` is the id of the owner of any card whose row names nobody.
    """
    preview = CardsPreview(library, kind, source, name)
    with library.store.transaction():
        preview.compare_with_library()
        preview.warn(preview.left_out(preview.checked_entries()))
        return preview.add(maker)


@dataclass
class CardEntry(Entry):
    card: Card | None = None
    maker: str = ""


class CardsPreview(Preview):
    noun = "card"
    home = "the library"

    def __init__(self, library: Library, kind: str, source: bytes | str, name: str = "") -> None:
        self.library, self.kind = library, library.kind(kind)
        self._fields = fields_of(self.kind)
        self._all = (*self._fields, _MAKER, _COPIES)
        self.labels = {field.name: field.label for field in self._all}
        self.editable = {field.name: field.label for field in (*self._fields, _MAKER)}
        self.choices = {each.name: [*map(said, each.choices)] for each in self._all if each.choices}
        self._namesakes: dict[str, list[AnyHolding]] | None = None
        self._owners: dict[str, set[str]] = {}
        super().__init__(source, name, [field.column for field in self._all])

    def compare_with_library(self) -> None:
        """From now on, mark the cards that the library has at this moment."""
        self._namesakes, self._owners = {}, {}
        for holding in self.library.holdings(self.kind.name):
            self._namesakes.setdefault(folded(holding.card.title), []).append(holding)
        for owner in self.library.owners():
            for name in owner.known_as:
                self._owners.setdefault(folded(name), set()).add(owner.id)

    def entries(self) -> list[CardEntry]:
        entries, seen = [], set()
        for row, line in enumerate(self.layout.lines):
            entry = self._entry_for(row, line)
            if entry.card and self._namesakes is not None:
                self._compare(entry, entry.card, self._namesakes.get(folded(entry.title), []))
                entry.here |= entry.card in seen
            entry.ticked = not entry.here and self._is_wanted(row, entry)
            if entry.ticked:
                seen.add(entry.card)
            entries.append(entry)
        return entries

    def checked_entries(self) -> list[CardEntry]:
        """With nobody to correct the sheet, whatever needs correcting refuses all of it."""
        wanted = f"The columns are: {', '.join(field.name for field in self._fields)}."
        require(self.layout.uses, f"This has no row of headings. {wanted}")
        for field in self._missing():
            where = f"The headings in row {self.layout.header.number}"
            require(not field.column.required, f"{where} have no “{field.name}” column. {wanted}")
        entries = self.entries()
        for entry in entries:
            row = entry.line.number
            above = entry.doubt == _ABOVE and entry.card
            require(not above, f"Row {row} is above the headings. Move it below, or delete it.")
            bad = entry.fault and not entry.doubt
            require(not bad, f"Nothing was imported, because of row {row}. {entry.fault}")
        require(any(entry.card for entry in entries), "There are no cards under the headings.")
        return entries

    def left_out(self, entries: list[CardEntry]) -> Iterator[str]:
        yield from self._on_copies()
        for entry in entries:
            if entry.doubt not in ("", _ABOVE):
                yield f"Row {entry.line.number} was left out. {entry.doubt}"

    def keep(self) -> int:
        with self.library.store.transaction():
            self.compare_with_library()
            return len(self.add())

    def add(self, maker: str = "") -> list[AnyHolding]:
        return [
            self.library.add(self.kind.name, entry.card, maker=self._owner(entry.maker) or maker)
            for entry in self.entries()
            if entry.card and entry.ticked
        ]

    def obstacle(self) -> str:
        needed = [field.label for field in self._missing() if field.column.required]
        return f"Choose the column for: {', '.join(needed)}." if needed else super().obstacle()

    def remarks(self) -> list[str]:
        remarks = self._on_copies()
        for field in self._missing():
            if field.choices:
                default = said(field.default)
                remarks.append(f"No column gives “{field.label}”, so every card has “{default}”.")
            elif field.name == "text":
                remarks.append("No column gives the cards any text.")
        return remarks

    def _on_copies(self) -> list[str]:
        return [
            f"{quoted(column.heading)} adds no copies: the library keeps one of each card. "
            "A row with 0 is left out."
            for column in self.columns()
            if column.use == _COPIES.name
        ]

    def _lay_out(self, sheet: Sheet) -> Layout:
        layout = lay_out(sheet, self._all)
        if not layout.lines:
            require(layout.uses, "This has no row of headings, and no cards.")
            raise Refusal("There are no cards under the headings.")
        return layout

    def _why_unused(self, place: int) -> str:
        for name in places_in([self.layout.header.at(place)], self.wanted):
            if name in self.layout.uses.values():
                return f"Another column gives “{self.labels[name]}”."
        return f"It matches no part of a {self.kind.label}."

    def _asks_about(self, place: int) -> bool:
        """Words that no card gets, while cards get a default: the two may belong together."""
        return (
            any(field.choices or field.name == "text" for field in self._missing())
            and heading_key(self.layout.header.at(place)) not in _BOOKKEEPING
            and bool(self.layout.header.at(place))
            and any(map(str.isalpha, "".join(self.layout.cells_at(place))))
        )

    def _missing(self) -> list[Field]:
        return [field for field in self._fields if field.name not in self.layout.uses.values()]

    def _entry_for(self, row: int, line: Line) -> CardEntry:
        cells = self._edited(row, {name: self.layout.read(line, name) for name in self.editable})
        entry = CardEntry(line, cells, " ".join(cells["title"].split()), doubt=self._doubt(line))
        entry.maker = shortened(" ".join(cells["maker"].split()))
        written = {name: cell.strip() for name, cell in cells.items()} | {"title": entry.title}
        try:
            if row not in self._edits and (titles := self.layout.header.cells):
                pushed = overflow(list(line.cells), len(titles), self.sheet.separator)
                require(not pushed, pushed)
            entry.card = self._card(written)
        except Refusal as refusal:
            entry.fault = str(refusal)
            return entry
        entry.details = " · ".join(self._details(entry.card, entry.maker))
        entry.remark = " ".join(
            f"“{field.label}” is empty, so it is “{said(field.default)}”."
            for field in self._fields
            if field.choices and field.default != "none" and not written[field.name]
            if field.name in self.layout.uses.values()
        )
        return entry

    def _card(self, cells: Mapping[str, str]) -> Card:
        given = (field for field in self._fields if field.is_number or cells[field.name])
        values = {field.name: field.value(cells[field.name]) for field in given}
        card: Card = self.library.checked(self.kind.name, {"id": "card", **values})
        return card

    def _details(self, card: Card, maker: str) -> Iterator[str]:
        for field in self._fields[1:]:
            if value := said(getattr(card, field.name)):
                yield f"{field.label}: {value}" if field.is_number or field.choices else value
        if maker:
            yield f"Made by {maker}"

    def _doubt(self, line: Line) -> str:
        title, text, flavour, copies = (
            self.layout.read(line, name) for name in ("title", "text", "flavour", "copies")
        )
        if line.number < self.layout.header.number:
            return _ABOVE
        if len(line.filled) > 1 and set(line.filled) == {title} and not title.isdigit():
            return "It looks like a title, merged across the sheet."
        if _is_total(title) and not any(map(str.isalpha, text + flavour)):
            return "It looks like a total, not a card."
        return "Its quantity is 0." if re.fullmatch(r"0+([.,]0+)?", copies) else ""

    def _compare(self, entry: CardEntry, card: Card, namesakes: list[AnyHolding]) -> None:
        """A sheet has no blocks or pictures, and a card that gains blocks may lose its text."""
        makers = self._owners.get(folded(entry.maker), set())
        entry.here = any(
            all(getattr(each.card, name) == getattr(card, name) for name, *_ in self._fields)
            for each in namesakes
        )
        if entry.here:
            return
        if len(makers) > 1:
            labels = sorted(each.label for each in self.library.owners() if each.id in makers)
            entry.fault = f"Its maker could be {' or '.join(labels[:5])}. Write which."
        for each in namesakes:
            same_maker = not (entry.maker and each.maker) or each.maker in makers
            if same_maker and any(event.what == "edited" for event in each.history):
                entry.doubt = entry.doubt or "The library has a card of this title, edited since."

    def _owner(self, name: str) -> str:
        if name and folded(name) not in self._owners:
            self._owners[folded(name)] = {self.library.add_owner(name).id}
        return min(self._owners[folded(name)]) if name else ""


def _is_total(title: str) -> bool:
    words = set(re.findall(r"[^\W\d_]+", title.casefold()))
    totals = set(WORDS["totals"])
    return bool(words & totals) and words <= totals | set(WORDS["counted"])
