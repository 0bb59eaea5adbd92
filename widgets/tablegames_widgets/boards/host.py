"""The widget that shows any screen in a notebook."""

import threading
import time
from functools import cache

import anywidget
import traitlets

from . import assets
from .screen import Screen
from .templates import render
from .visit import Follower, Visit

FOLLOW_SECONDS = 0.05


class Host(anywidget.AnyWidget):
    _esm = assets.script("widget")
    _css = assets.stylesheet()
    _frame = traitlets.Unicode(str(render("boards/frame.html"))).tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._visit = Visit(screen, lambda html: self.set_trait("html", html), _follower())
        self._visit.redraw()
        self.on_msg(lambda _host, message, _buffers: self.send(self._visit.receive(message)))

    @property
    def screen(self) -> Screen:
        return self._visit.screen

    def redraw(self) -> None:
        """Draw the screen again, after a change that did not come from its page or the store."""
        self._visit.redraw()

    def __repr__(self) -> str:
        return f"Host({type(self.screen).__name__})"


@cache
def _follower() -> Follower:
    follower = Follower()

    def follow() -> None:
        while True:
            time.sleep(FOLLOW_SECONDS)
            follower.catch_up()

    # A thread, so that a board keeps following while another cell runs.
    threading.Thread(target=follow, name="tablegames-follower", daemon=True).start()
    return follower
