"""The one reader of tables, from a file or a paste, and the one writer."""

from .csv_files import write_csv
from .headings import Column
from .reading import Row, Sheet, Table, read_sheet, read_table
from .text_files import ALPHABETS
from .workbooks import is_workbook

__all__ = [
    "ALPHABETS",
    "Column",
    "Row",
    "Sheet",
    "Table",
    "is_workbook",
    "read_sheet",
    "read_table",
    "write_csv",
]
