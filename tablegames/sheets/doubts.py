"""What is worth saying about a file, but is no reason to refuse it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Not `warnings.catch_warnings`, which would reach every other thread too.
_heard: ContextVar[list[str] | None] = ContextVar("heard", default=None)


@contextmanager
def hearing_doubts() -> Iterator[list[str]]:
    """Gather them for a page to show."""
    heard: list[str] = []
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)


def doubt(words: str, category: type[Warning] = UserWarning, *, in_python: str = "") -> None:
    """Tell whoever is hearing doubts, or else warn, adding what only a caller in Python can do."""
    if (heard := _heard.get()) is None:
        warnings.warn(f"{words}{in_python}.", category, stacklevel=4)
    else:
        heard.append(f"{words}.")
