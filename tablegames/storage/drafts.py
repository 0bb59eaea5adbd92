"""Where the store keeps the half-made moves of a table's seats."""

from collections.abc import Mapping
from typing import Any

from tablegames.engine import SeatId

from .store import Store

_KIND = "draft"


class Drafts:
    def __init__(self, store: Store, table_id: str) -> None:
        self._store = store
        self._root = f"{table_id}/"

    def topic(self, seat: SeatId) -> str:
        return f"{_KIND}/{self._root}{seat}"

    def get(self, seat: SeatId) -> dict[str, Any]:
        return self._store.get(_KIND, self._root + seat, dict) or {}

    def put(self, seat: SeatId, draft: Mapping[str, Any]) -> None:
        self._store.put(_KIND, self._root + seat, draft)

    def drop(self, seat: SeatId) -> None:
        self._store.delete(_KIND, self._root + seat)

    def drop_all(self) -> None:
        for key in self._store.keys(_KIND, self._root):
            self._store.delete(_KIND, key)
