"""A teacher's own documents of one kind. Of two copies of one, the one changed last is kept."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from typing import Generic, Protocol, TypeVar

from tablegames.engine import require

from .store import Store, Unreadable


class Dated(Protocol):
    @property
    def changed(self) -> float: ...


DatedT = TypeVar("DatedT", bound=Dated)


def free_title(title: str, stem: str, is_free: Callable[[str], bool]) -> str:
    """The title itself, or else "Stem (2)", "Stem (3)" and so on."""
    numbered = (f"{stem} ({number})" for number in count(2))
    return next(filter(is_free, chain([title], numbered)))


class Shelf(Generic[DatedT]):
    kind: str
    shape: type[DatedT]
    topic: str
    """It changes with any of them."""
    most: int
    plural: str

    def __init__(self, store: Store) -> None:
        self.store = store

    @property
    def revision(self) -> int:
        return self.store.revision_of(self.topic)

    def all(self, prefix: str = "") -> dict[str, DatedT]:
        """The one written last comes first. One that cannot be read hides no other."""
        names = self.store.keys(self.kind, prefix)
        return {name: found for name in names if (found := self.find(name))}

    def find(self, name: str) -> DatedT | None:
        with suppress(Unreadable):
            return self.store.get(self.kind, name, self.shape)
        return None

    def next_change(self, name: str) -> float:
        """Now, but after its last change, which may be by another computer's clock."""
        here = self.find(name)
        return max(time.time(), here.changed + 0.001 if here else 0)

    def put(self, name: str, document: DatedT) -> None:
        """In place of any of that name, unless it was changed no later than that one."""
        with self.store.transaction():
            names, here = self.store.keys(self.kind), self.find(name)
            require(
                name in names or len(names) < self.most,
                f"There is room for {self.most} {self.plural}. Delete one first.",
            )
            if here is None or here.changed < document.changed:
                self.store.put(self.kind, name, document)
                self.store.touch(self.topic)

    def remove(self, name: str) -> None:
        with self.store.transaction():
            self.store.delete(self.kind, name)
            self.store.touch(self.topic)

    def was_removed(self, name: str) -> bool:
        known = self.store.revision_of(f"{self.kind}/{name}")
        return bool(known) and name not in self.store.keys(self.kind, name)
