"""The cells of an .xlsx workbook, as the text that a person would have typed."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from decimal import Decimal
from typing import NamedTuple

from tablegames.engine import Refusal, require

from .cells import Grid
from .text_files import MAX_LINES, SAVE_AS, called, check_size

MAX_UNPACKED_BYTES = 20_000_000
MAX_CELLS = 2_000_000

_OTHER_KINDS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "content.xml": "an OpenDocument file (.ods or .odt)",
    "Index/Document.iwa": "a Numbers or Pages file",
}


class _Cell(NamedTuple):
    sheet: str
    row: int
    column: int
    text: str


def is_workbook(data: bytes) -> bool:
    """Whether it is packed as a workbook is. Contents decide, since file names often mislead."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_workbook(data: bytes, name: str = "") -> dict[str, Grid]:
    """Each visible sheet that holds anything. A formula with no saved result stays a formula."""
    check_size(data, name)
    try:
        _check_archive(data, name)
        with warnings.catch_warnings(action="ignore"):  # Of styles that openpyxl would not keep.
            cells = [*_cells(data, name, results=False), *_cells(data, name, results=True)]
    except Refusal:
        raise
    except Exception as error:  # A damaged file fails anywhere in zip, zlib, XML or openpyxl.
        raise Refusal(f"{called(name)} is damaged, or is not a workbook. {SAVE_AS}") from error
    sheets: dict[str, Grid] = {}
    for cell in cells:
        row = sheets.setdefault(cell.sheet, {}).setdefault(cell.row, [])
        row.extend([""] * (cell.column + 1 - len(row)))
        row[cell.column] = cell.text
    return sheets


def _check_archive(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.namelist()
        for member, kind in _OTHER_KINDS.items():
            require(member not in members, f"{called(name)} is {kind}. {SAVE_AS}")
        require(
            "[Content_Types].xml" in members,
            f"{called(name)} is a zip archive. Unpack it, and choose the file inside.",
        )
        require(
            sum(member.file_size for member in archive.infolist()) <= MAX_UNPACKED_BYTES,
            f"{called(name)} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB.",
        )
        # This reads a little at a time, and so is a safe way to find an understated size.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)


def _cells(data: bytes, name: str, *, results: bool) -> Iterator[_Cell]:
    from openpyxl import load_workbook

    seen = 0
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=results)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            # Some programs record the wrong extent, which would cut rows off.
            sheet.reset_dimensions()
            for number, row in enumerate(sheet.iter_rows(), 1):
                seen += len(row) or 1
                if seen > MAX_CELLS:
                    raise Refusal(f"{called(name)} is over the limit of {MAX_CELLS:,} cells.")
                for column, cell in enumerate(row):
                    if cell.value is None:
                        continue
                    if number > MAX_LINES:
                        raise Refusal(f"{called(name)} is over the limit of {MAX_LINES:,} rows.")
                    yield _Cell(sheet.title, number, column, _text(cell.value, cell.number_format))


def _text(value: object, number_format: str) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    number = Decimal(f"{value:.15g}")  # Spreadsheets keep 15 digits; the rest is noise.
    # A per cent sign scales the number, unless the format has it as a quoted label.
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        number = number.scaleb(2)
    return f"{number:f}%" if "%" in number_format else f"{number:f}"
