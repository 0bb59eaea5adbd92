"""News for this process's pages that is not worth a write to the store."""

from typing import Protocol
from weakref import ref

UNHURRIED = "unhurried/"
"""A topic that begins so redraws its pages at most once a second, however often it changes."""


class Listener(Protocol):
    def hear(self, topic: str) -> None: ...

    def follows(self, topic: str) -> bool: ...


# Replaced and never changed, so that any thread can go through it.
_listeners: tuple[ref[Listener], ...] = ()


def listen(listener: Listener) -> None:
    global _listeners
    _listeners = (*(each for each in _listeners if each()), ref(listener))


def pulse(topic: str) -> None:
    """Have the pages that follow this topic redrawn soon. Any thread may call it."""
    for each in _listeners:
        if listener := each():
            listener.hear(topic)


def is_followed(topic: str) -> bool:
    return any((listener := each()) and listener.follows(topic) for each in _listeners)
