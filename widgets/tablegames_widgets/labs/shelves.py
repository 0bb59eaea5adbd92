"""Where a logbook's pages lie: in the store, or in this process's memory."""

import secrets
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeVar

from .. import site
from ..web import pulses

T = TypeVar("T")

HEAD = ""
"""The name of the page whose changes redraw a lab."""


def group_topic(group: str) -> str:
    """It changes with any of the group's logbooks."""
    return f"{pulses.UNHURRIED}labs/{group}"


class Shelf(Protocol):
    topic: str

    def get(self, name: str, shape: type[T]) -> T | None: ...

    def put(self, name: str, page: object) -> None:
        """Putting None removes the page."""

    def transaction(self) -> AbstractContextManager[object]: ...


class StoreShelf:
    def __init__(self, kind: str, key: str, group: str) -> None:
        self.topic = f"{kind}/{key}"
        self._store = site.store()
        self._kind, self._key, self._group = kind, key, group

    def get(self, name: str, shape: type[T]) -> T | None:
        return self._store.get(self._kind, self._key + name, shape)

    def put(self, name: str, page: object) -> None:
        with self._store.transaction():
            if page is None:
                self._store.delete(self._kind, self._key + name)
            else:
                self._store.put(self._kind, self._key + name, page)
            if self._group:
                self._store.touch(group_topic(self._group))

    def transaction(self) -> AbstractContextManager[object]:
        return self._store.transaction()


class MemoryShelf:
    def __init__(self) -> None:
        self.topic = f"logbook/{secrets.token_hex(8)}"
        self._pages: dict[str, Any] = {}

    def get(self, name: str, shape: type[T]) -> T | None:
        return self._pages.get(name)

    def put(self, name: str, page: object) -> None:
        if page is None:
            self._pages.pop(name, None)
        else:
            self._pages[name] = page
        if name == HEAD:
            pulses.pulse(self.topic)

    def transaction(self) -> AbstractContextManager[object]:
        """The lock that a screen's actions hold. Two locks could wait for each other."""
        return site.store().lock
