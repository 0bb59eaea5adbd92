"""Where this installation keeps its data, and the addresses of its pages."""

import os
import threading
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs, urlencode

import platformdirs

from tablegames.engine.store import Store
from tablegames.engine.tables import Tables
from tablegames.games import GAMES

# The server sets both, and its kernels inherit them.
DATA_DIR = "TABLEGAMES_DATA_DIR"
BASE_URL = "TABLEGAMES_BASE_URL"

_opening = threading.Lock()


def data_dir() -> Path:
    return Path(os.environ.get(DATA_DIR) or platformdirs.user_data_dir("tablegames", False))


def tables() -> Tables:
    with _opening:
        return _tables_in(data_dir())


def store() -> Store:
    return tables().store


@cache
def _tables_in(folder: Path) -> Tables:
    return Tables(Store(folder), GAMES)


def url(path: str = "", **query: str) -> str:
    """The address of one of the server extension's routes."""
    address = f"{os.environ.get(BASE_URL, '/')}tablegames/{path}"
    return f"{address}?{urlencode(query)}" if query else address


def page_url(notebook: str, **query: str) -> str:
    """The address of one of our notebooks, as a Voila page."""
    return url(f"open/{notebook}", **query)


def asked_for(name: str) -> str | None:
    """A value from the address at which Voila opened this notebook."""
    values = parse_qs(os.environ.get("QUERY_STRING", "")).get(name)
    return values[0] if values else None
