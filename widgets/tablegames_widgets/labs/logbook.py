"""Every try that somebody has made in a lab. It works nothing out."""

import time
from collections.abc import Container
from contextlib import AbstractContextManager

from msgspec.structs import replace

from .. import site
from .records import Try, Work
from .shelves import HEAD, MemoryShelf, Shelf, StoreShelf, T

MAX_TRIES = 300
"""Past this the oldest go, but never one that is pinned or handed in."""


class Logbook:
    """A head and a page for each try, so that the last try costs no more than the first."""

    def __init__(self, shelf: Shelf, browser_key: str = "") -> None:
        self._shelf = shelf
        self.topic = shelf.topic
        self.lock = site.store().lock
        self.browser_key = browser_key

    @classmethod
    def in_store(cls, key: str, kind: str = "bench", group: str = "") -> "Logbook":
        return cls(StoreShelf(kind, key, group))

    @classmethod
    def in_memory(cls) -> "Logbook":
        return cls(MemoryShelf())

    @classmethod
    def in_browser(cls, key: str) -> "Logbook":
        """In memory, with a copy that the browser keeps and offers to the next page."""
        return cls(MemoryShelf(), key)

    @property
    def work(self) -> Work | None:
        return self._shelf.get(HEAD, Work)

    @property
    def current(self) -> Try | None:
        work = self.work
        return self.get(work.current) if work else None

    def get(self, number: int) -> Try | None:
        return self._shelf.get(f"/{number}", Try)

    def tries(self, latest: int | None = None) -> list[Try]:
        """The newest first."""
        numbers = (self.work or Work()).numbers[::-1][:latest]
        return [found for number in numbers if (found := self.get(number))]

    def loose_page(self, name: str, shape: type[T]) -> T | None:
        """What a lab keeps beside its tries, such as a game under way."""
        return self._shelf.get(f"/{name}", shape)

    def keep_loose_page(self, name: str, page: object) -> None:
        with self.transaction():
            self._shelf.put(f"/{name}", page)
            self.update()

    def transaction(self) -> AbstractContextManager[object]:
        return self._shelf.transaction()

    def update(self, **changes: object) -> None:
        with self.transaction():
            self._shelf.put(HEAD, replace(self.work or Work(), at=time.time(), **changes))

    def add(self, new: Try, sparing: Container[int] = ()) -> None:
        """Give it the next number, and make it the current one. None of `sparing` makes room."""
        with self.transaction():
            work = self.work or Work()
            number = max(work.numbers, default=0) + 1
            numbers = [*work.numbers, number]
            if len(numbers) > MAX_TRIES:
                oldest = next(n for n in numbers if n not in sparing and not self.is_marked(n))
                numbers.remove(oldest)
                self._shelf.put(f"/{oldest}", None)
            self.rewrite(replace(new, number=number))
            self.update(numbers=tuple(numbers), current=number)

    def rewrite(self, changed: Try) -> None:
        self._shelf.put(f"/{changed.number}", changed)

    def is_marked(self, number: int) -> bool:
        """Whether that try is pinned or handed in."""
        work = self.work or Work()
        return number in (work.pinned, work.handed_in and work.handed_in.number)
