"""Where all that belongs to one lesson lies: the store's documents under one prefix."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TypeVar

from tablegames.storage.store import Store, Unreadable

from ... import site

T = TypeVar("T")


@dataclass(frozen=True)
class Keeping:
    kind: str
    root: str
    """It ends with a slash."""
    store: Store = field(default_factory=site.store)

    def key(self, name: str) -> str:
        return self.root + name

    def topic(self, name: str) -> str:
        return f"{self.kind}/{self.root}{name}"

    def get(self, name: str, shape: type[T]) -> T | None:
        """One that is damaged counts as absent, so that it keeps nobody from the rest."""
        try:
            return self.store.get(self.kind, self.key(name), shape)
        except Unreadable:
            return None

    def put(self, name: str, document: object) -> None:
        """Putting None removes it."""
        if document is None:
            self.store.delete(self.kind, self.key(name))
        else:
            self.store.put(self.kind, self.key(name), document)

    def transaction(self) -> AbstractContextManager[None]:
        return self.store.transaction()

    def names(self, prefix: str = "") -> list[str]:
        return [key.removeprefix(self.root) for key in self.store.keys(self.kind, self.key(prefix))]

    def dump(self) -> dict[str, object]:
        with self.store.transaction(write=False):
            return {name: self.get(name, object) for name in sorted(self.names())}

    def load(self, documents: Mapping[str, object]) -> None:
        with self.transaction():
            for name, document in documents.items():
                self.put(name, document)

    def clear(self) -> None:
        self.load(dict.fromkeys(self.names()))
