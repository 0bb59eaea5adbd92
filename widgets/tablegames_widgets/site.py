"""Where this installation keeps its data, and the addresses of its pages."""

import os
import threading
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs, urlencode

import platformdirs

from tablegames.cards import Library
from tablegames.classroom import Classrooms
from tablegames.games import CARD_KINDS, GAMES
from tablegames.storage.store import Store
from tablegames.storage.tables import Tables

# The server sets these, and its kernels inherit them.
DATA_DIR = "TABLEGAMES_DATA_DIR"
BASE_URL = "TABLEGAMES_BASE_URL"
LAN_PORT = "TABLEGAMES_LAN_PORT"

_opening = threading.Lock()


def data_dir() -> Path:
    return Path(os.environ.get(DATA_DIR) or platformdirs.user_data_dir("tablegames", False))


def classrooms() -> Classrooms:
    with _opening:
        return _classrooms_in(os.environ.get(DATA_DIR))


def tables() -> Tables:
    return classrooms().tables


def store() -> Store:
    return classrooms().store


def library() -> Library:
    return Library(store(), CARD_KINDS)


@cache
def _classrooms_in(_folder: str | None) -> Classrooms:
    return Classrooms(Tables(Store(data_dir()), GAMES))


def base_url() -> str:
    return os.environ.get(BASE_URL, "/")


def url(path: str = "", **query: str) -> str:
    """The address of one of the server extension's routes."""
    address = f"{base_url()}tablegames/{path}"
    return f"{address}?{urlencode(query)}" if query else address


def page_url(notebook: str, **query: str) -> str:
    """The address of one of our notebooks, as a Voila page."""
    return url(f"open/{notebook}", **query)


def asked_for(name: str) -> str | None:
    """A value from the address at which Voila opened this notebook."""
    values = parse_qs(os.environ.get("QUERY_STRING", "")).get(name)
    return values[0] if values else None
