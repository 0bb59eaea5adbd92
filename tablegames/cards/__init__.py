"""Every card that players have made or won, of any kind, with its owner, history and picture."""

from .archive import Imported, export_library, import_library
from .library import Library, new_card_id
from .records import Event, Holding, Owner, Page
from .spreadsheet import import_sheet, read_cards, sheet_template

__all__ = [
    "Event",
    "Holding",
    "Imported",
    "Library",
    "Owner",
    "Page",
    "export_library",
    "import_library",
    "import_sheet",
    "new_card_id",
    "read_cards",
    "sheet_template",
]
