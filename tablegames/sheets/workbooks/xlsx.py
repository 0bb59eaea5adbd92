"""Excel's workbooks since 2007."""

import io
import warnings
from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet.cell_range import CellRange

from .book import Book, Merge, as_typed


def read(data: bytes, book: Book) -> None:
    with warnings.catch_warnings(action="ignore"):  # Of styles that openpyxl would not keep.
        results, formulas = _opened(data, results=True), _opened(data, results=False)
        paths = {sheet.name: part.target for sheet, part in results.parser.find_sheets()}
        for sheet in results.wb.worksheets:
            if sheet.sheet_state != "visible":
                continue
            rows = zip(_rows(sheet), _rows(formulas.wb[sheet.title]), strict=True)
            for line, (saved, typed) in enumerate(rows, 1):
                book.count(len(saved) or 1)
                book.add_row(sheet.title, line, list(map(_text, saved, typed)))
            with results.archive.open(paths[sheet.title]) as part:
                book.fill(sheet.title, list(_merges(part)))


def _opened(data: bytes, *, results: bool) -> ExcelReader:
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=results)
    reader.read()
    return reader


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs record the wrong extent, which would cut rows off.
    yield from sheet.iter_rows()


def _text(saved: Any, typed: Any) -> str:
    # "str" marks a formula whose saved result is empty text.
    cell = typed if saved.value is None and saved.data_type != "str" else saved
    return as_typed(cell.value, cell.number_format)


def _merges(part: IO[bytes]) -> Iterator[Merge]:
    """openpyxl gives these only by making every cell that they cover, however many that is."""
    for _, element in iterparse(part):
        if element.tag.endswith("}mergeCell"):
            area = CellRange(element.attrib["ref"])
            left, top, right, bottom = area.bounds
            yield Merge(range(top, bottom + 1), range(left - 1, right))
        element.clear()
