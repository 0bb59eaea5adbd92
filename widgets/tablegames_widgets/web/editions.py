"""A widget's pages, numbered, and sent no faster than its browser draws them."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

from .edits import Edit, Edits

MOST_ON_THEIR_WAY = 8
"""`entries/widget.js` reports every fourth, since a report costs the server more than a page."""
UNHEARD_SECONDS = 1.0
"""A kernel hears nothing while it runs a cell, so a page waits no longer than this."""

Edition = tuple[int, str | Edit]
"""A number, and the whole page or an edit of the edition before."""


class Editions:
    def __init__(
        self, send: Callable[[Edition], None], lock: AbstractContextManager[object]
    ) -> None:
        self.latest = 0
        self._send = send
        self._lock = lock
        self._edits = Edits()
        self._html = ""
        self._drawn = 0
        self._waiting: threading.Timer | None = None

    def offer(self, html: str) -> None:
        """If the browser is behind, this waits, in place of any page that was waiting."""
        with self._lock:
            self._html = html
            if self.latest - self._drawn < MOST_ON_THEIR_WAY:
                self._publish()
            elif not self._waiting:
                self._waiting = threading.Timer(UNHEARD_SECONDS, self.flush)
                self._waiting.daemon = True
                self._waiting.start()

    def hear(self, drawn: int) -> None:
        """A view has drawn this edition. It says 0 if it has missed one, and needs a whole page."""
        with self._lock:
            self._drawn = max(self._drawn, drawn)
            if not drawn:
                self._edits = Edits()
                self._publish()
            elif self._waiting or drawn < self.latest:
                self.offer(self._html)  # If the latest was lost, this one shows the gap.

    def flush(self) -> None:
        with self._lock:
            if self._waiting:
                self._publish()

    def stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        self._waiting = None

    def _publish(self) -> None:
        self.stop_waiting()
        if not self._drawn:  # A view that is still loading could do nothing with an edit.
            self._edits = Edits()
        self.latest += 1
        self._send((self.latest, self._edits.shortened(self._html)))
