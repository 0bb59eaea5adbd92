"""The widget that shows any screen in a notebook."""

import os
import sqlite3
import threading
from functools import cache, partial
from pathlib import Path

import anywidget
import traitlets

from tablegames.storage.versioned import MAX_FILE_BYTES

from .. import site
from . import art, assets
from .editions import Editions
from .screen import Screen
from .templates import render
from .visit import Follower, Visit, log

FOLLOW_SECONDS = 0.05


class Host(anywidget.AnyWidget):
    # Where our server extension started the kernel, it serves the script and the styles.
    if site.BASE_URL in os.environ:
        _esm = (assets.ENTRIES / "linked.js").read_text(encoding="utf-8")
        _links = traitlets.Dict(
            {"script": assets.url("widget.js"), "stylesheet": assets.url("theme.css")}
        ).tag(sync=True)
    else:
        _esm = assets.script("widget")
        _css = assets.stylesheet()
    _frame = traitlets.Unicode(str(render("web/frame.html"))).tag(sync=True)
    _page = traitlets.Tuple().tag(sync=True)
    """The latest edition, which is all that the browser is sent."""
    html = traitlets.Unicode()
    """The page as it was last drawn."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._editions = Editions(partial(self.set_trait, "_page"), site.store().lock)
        self._visit = Visit(screen, self._show, _follower(site.data_dir()), MAX_FILE_BYTES)
        self._visit.redraw()
        self.on_msg(lambda _host, message, _buffers: self._receive(message))

    def _show(self, html: str) -> None:
        self._editions.offer(self._for_browser(html))
        self.html = html

    def _for_browser(self, html: str) -> str:
        return html if site.BASE_URL in os.environ else art.carried(html)

    def _receive(self, message: dict[str, object]) -> None:
        drawn = message.pop("edition", None)
        self._editions.hear(drawn if isinstance(drawn, int) else 0)
        if message:
            reply = self._visit.receive(message)
            self._editions.flush()  # A reply follows the page that its action drew.
            self.send(reply)

    @property
    def edition(self) -> int:
        """Counts the pages sent. The browser says which it has in every message."""
        return self._editions.latest

    @property
    def screen(self) -> Screen:
        return self._visit.screen

    def redraw(self) -> None:
        """Draw the screen again, after a change that did not come from its page or the store."""
        self._visit.redraw()

    def close(self) -> None:
        if visit := getattr(self, "_visit", None):  # ipywidgets also closes one that was refused.
            visit.end()
            self._editions.stop_waiting()
        super().close()

    def __repr__(self) -> str:
        return f"Host({type(self.screen).__name__})"


@cache
def _follower(folder: Path) -> Follower:
    woken = threading.Event()
    follower = Follower(woken.set)

    def follow() -> None:
        while site.data_dir() == folder:
            woken.wait(FOLLOW_SECONDS)
            woken.clear()
            try:
                follower.catch_up()
            except sqlite3.OperationalError:
                log.exception("The store could not be read")

    # A thread, so that a board keeps following while another cell runs.
    threading.Thread(target=follow, name="tablegames-follower", daemon=True).start()
    return follower
