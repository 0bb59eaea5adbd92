"""Excel's workbooks before 2007, which schools' systems still export."""

import io
from contextlib import suppress
from graphlib import TopologicalSorter

import xlrd
from xlrd.compdoc import CompDoc

from .book import Book, Merge, as_typed


def read(data: bytes, book: Book) -> None:
    remarks = io.StringIO()
    # xlrd would follow a damaged file's ring of short sectors for ever. This raises instead.
    following = CompDoc(data, logfile=remarks).SSAT
    TopologicalSorter({at: [to] for at, to in enumerate(following) if to >= 0}).prepare()
    with xlrd.open_workbook(
        file_contents=data, logfile=remarks, formatting_info=True, on_demand=True, ragged_rows=True
    ) as file:
        for sheet in file:
            if sheet.visibility:  # 0 is visible.
                book.count(sheet.nrows * sheet.ncols)
                continue
            for line, row in enumerate(sheet.get_rows(), 1):
                book.count(len(row) or 1)
                book.add_row(sheet.name, line, [_text(cell, file) for cell in row])
            merges = [
                Merge(range(top + 1, bottom + 1), range(left, right))
                for top, bottom, left, right in sheet.merged_cells
            ]
            book.fill(sheet.name, merges)


def _text(cell: xlrd.sheet.Cell, file: xlrd.Book) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            number_format = file.format_map.get(file.xf_list[cell.xf_index].format_key)
            return as_typed(cell.value, number_format.format_str if number_format else "")
        case xlrd.XL_CELL_DATE:
            with suppress(OverflowError):
                moment = xlrd.xldate_as_datetime(cell.value, file.datemode)
                return as_typed(moment.time() if 0 <= cell.value < 1 else moment)
            return "#VALUE!"
        case xlrd.XL_CELL_BOOLEAN:
            return as_typed(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
    return as_typed(cell.value)
