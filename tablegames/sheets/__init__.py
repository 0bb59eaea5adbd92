"""The one reader of tables, from a file or a paste, and the one writer."""

from .csv_files import write_csv
from .headings import Column
from .reading import Row, Table, read_table
from .workbooks import is_workbook

__all__ = ["Column", "Row", "Table", "is_workbook", "read_table", "write_csv"]
