"""Cards from a spreadsheet: a row for each card, and a column for each simple field."""

import re
from functools import cache

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.sheets import Column, Row, read_table, write_csv
from tablegames.sheets.text_files import quoted

from .library import Library
from .records import AnyHolding

MAX_ROWS = 2_000

_SCALARS = (
    inspect.StrType,
    inspect.IntType,
    inspect.FloatType,
    inspect.BoolType,
    inspect.LiteralType,
)
_SYNONYMS = {
    "title": ("name", "card", "card name", "card title"),
    "text": ("description", "effect", "effects", "rules", "rules text", "free text", "card text"),
    "flavour": ("flavor", "flavour text", "flavor text"),
    "cost": ("mana", "mana cost"),
}
# "1.000" could be one or a thousand, so it is neither.
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{1,2})?|\d(\.\d+)?[Ee]\+0?\d")
_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum|average):?", re.IGNORECASE)
_TRUTHS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def sheet_template(kind: AnyCardKind) -> bytes:
    """A CSV file of headings, to fill in and import."""
    return write_csv([[column.name for column in _columns(kind)]])


def read_cards(library: Library, kind: str, source: bytes | str, name: str = "") -> list[Card]:
    """The cards in a file or a paste, or a refusal with the first bad row and its reason."""
    columns = _columns(library.kind(kind))
    table = read_table(source, columns, name)
    wanted = ", ".join(column.name for column in columns)
    # With no headings, any text at all would pass for a list of titles.
    require(table.headings, f"This has no row of headings. The columns are: {wanted}.")
    require(table.rows, "There are no cards under the headings.")
    require(len(table.rows) <= MAX_ROWS, f"At most {MAX_ROWS:,} cards can be imported at once.")
    for row in table.above:
        filled = sum(map(bool, row.cells.values()))
        require(filled < 2, f"Row {row.line} is above the headings. Move it below, or delete it.")
    cards = []
    for row in table.rows:
        try:
            cards.append(_card(library, kind, row))
        except Refusal as refusal:
            raise Refusal(f"Nothing was imported, because of row {row.line}. {refusal}") from None
    return cards


def import_sheet(
    library: Library, kind: str, source: bytes | str, name: str = "", *, maker: str = ""
) -> list[AnyHolding]:
    """Add every row as a prototype, or none. One that the library has already is passed over."""
    cards = read_cards(library, kind, source, name)
    with library.store.transaction():
        known = {_face(holding.card) for holding in library.holdings(kind)}
        new = {face: card for card in cards if (face := _face(card)) not in known}
        return library.add_all(kind, new.values(), maker=maker)


def _face(card: Card) -> bytes:
    return msgspec.json.encode(replace(card, id="card", picture=""))


@cache
def _fields(kind: AnyCardKind) -> dict[str, tuple[inspect.Type, str]]:
    """Each simple field's type and title: the card's title, then its numbers, then its words."""
    shape = inspect.type_info(kind.card)
    assert isinstance(shape, inspect.StructType)
    found = {}
    for field in shape.fields:
        sort, title = field.type, ""
        if isinstance(sort, inspect.Metadata):
            title = (sort.extra_json_schema or {}).get("title", "")
            sort = sort.type
        if isinstance(sort, _SCALARS) and field.name not in ("id", "picture"):
            found[field.name] = (sort, title)
    return dict(sorted(found.items(), key=lambda item: item[0] in ("text", "flavour")))


def _columns(kind: AnyCardKind) -> list[Column]:
    """Numbers are required, or a misspelt heading would quietly give every card the default."""
    return [
        Column(
            name,
            (*_SYNONYMS.get(name, ()), *filter(None, [title])),
            required=name == "title" or isinstance(sort, inspect.IntType | inspect.FloatType),
        )
        for name, (sort, title) in _fields(kind).items()
    ]


def _card(library: Library, kind: str, row: Row) -> Card:
    require(not row.problem, row.problem)
    title, words = " ".join(row.cells["title"].split()), row.cells["text"] + row.cells["flavour"]
    require(words or not _TOTAL.fullmatch(title), "It looks like a total, not a card. Delete it.")
    fields: dict[str, object] = {"id": "card"}
    for name, (sort, _) in _fields(library.kind(kind)).items():
        cell = title if name == "title" else row.cells[name]
        if isinstance(sort, inspect.IntType | inspect.FloatType):
            require(cell, f"Its “{name}” is empty.")
            number = _NUMBER.fullmatch(cell)
            require(number, f"Its “{name}” is {quoted(cell)}, which is not a number.")
            value = float(cell.replace(",", "."))
            fields[name] = int(value) if value.is_integer() else value
        elif cell and isinstance(sort, inspect.BoolType):
            fields[name] = _TRUTHS.get(cell.casefold(), cell)
        elif cell and isinstance(sort, inspect.LiteralType):
            choices = {str(choice).casefold(): choice for choice in sort.values}
            wrong = f"Its “{name}” is {quoted(cell)}. The choices are: {', '.join(choices)}."
            require(cell.casefold() in choices, wrong)
            fields[name] = choices[cell.casefold()]
        elif cell:
            fields[name] = cell
    card: Card = library.checked(kind, fields)
    return card
