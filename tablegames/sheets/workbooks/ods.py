"""OpenDocument workbooks, as LibreOffice saves them.

These end in one empty row "repeated" a million times, so repeats are counted and not unrolled.
"""

import io
import zipfile
from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element, fromstring

from tablegames.engine import require

from ..text_files import SAVE_AS, called
from .book import Book, Merge, as_typed

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read(data: bytes, book: Book) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = fromstring(archive.read("content.xml"))
    tables = content.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    require(tables, f"{called(book.name)} is an OpenDocument file, but no spreadsheet. {SAVE_AS}")
    hidden = {
        style.attrib[f"{_STYLE}name"]
        for style in content.iterfind(f".//{_STYLE}table-properties[@{_TABLE}display='false']/..")
    }
    for table in tables:
        if table.get(f"{_TABLE}style-name") not in hidden:
            _read_table(table, book)


def _read_table(table: Element, book: Book) -> None:
    title = table.get(f"{_TABLE}name", "")
    merges = []
    line = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        areas = []
        place = 0
        for cell in row:
            repeats = _number(cell, "columns-repeated")
            if cell.tag == f"{_TABLE}table-cell" and (text := _text(cell)):
                book.count(place + repeats - len(cells))
                cells += [""] * (place - len(cells)) + [text] * repeats
                areas.append(
                    (_number(cell, "rows-spanned"), place, _number(cell, "columns-spanned"))
                )
            place += repeats
        merges += [
            Merge(range(line, line + height), range(left, left + width))
            for height, left, width in areas
            if height * width > 1
        ]
        repeats = _number(row, "rows-repeated")
        book.count(len(cells) * (repeats - 1))
        for copy in range(repeats if cells else 0):
            book.add_row(title, line + copy, cells.copy())
        line += repeats
    book.fill(title, merges)


def _number(element: Element, of: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{of}", 1)))


def _text(cell: Element) -> str:
    shown = "\n".join("".join(_pieces(paragraph)) for paragraph in cell.iterfind(f"{_TEXT}p"))
    match cell.get(f"{_OFFICE}value-type"):
        case "percentage":
            return as_typed(float(cell.attrib[f"{_OFFICE}value"]), "%")
        case "float" | "currency":
            return as_typed(float(cell.attrib[f"{_OFFICE}value"])) + "%" * ("%" in shown)
        case "date":
            return as_typed(datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"]))
        case "boolean":
            return as_typed(cell.get(f"{_OFFICE}boolean-value") == "true")
        case None if not len(cell):
            return cell.get(f"{_TABLE}formula", "").removeprefix("of:")
    return shown


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if space := _SPACES.get(child.tag):
            yield space * min(int(child.get(f"{_TEXT}c", 1)), 100)
        else:
            yield from _pieces(child)
        yield child.tail or ""
