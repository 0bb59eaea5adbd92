"""The board host over a websocket, for pages that have no kernel."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from urllib.parse import urlsplit

import msgspec
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tablegames.engine import Refusal

from .. import site
from ..boards import Screen, render
from ..boards.visit import Follower, Visit
from ..pages.projector_screen import ProjectorScreen

FOLLOW_EVERY_MS = 50
MAX_MESSAGE_BYTES = 64_000


@cache
def follower() -> Follower:
    follower = Follower()
    PeriodicCallback(follower.catch_up, FOLLOW_EVERY_MS).start()
    return follower


class ScreenSocket(WebSocketHandler):
    visit: Visit | None = None

    def first_screen(self, *path: str) -> Screen:
        raise NotImplementedError

    @allow_unauthenticated
    async def get(self, *path: str) -> None:
        await super().get(*path)

    @property
    def max_message_size(self) -> int:
        return MAX_MESSAGE_BYTES

    def check_origin(self, origin: str) -> bool:
        """Ours alone, whatever the server allows: Binder allows every origin."""
        headers = self.request.headers
        hosts = (headers.get("Host", ""), headers.get("X-Forwarded-Host", ""))
        return urlsplit(origin).netloc.lower() in [host.lower() for host in hosts if host]

    def open(self, *path: str, **_named: str) -> None:
        self.set_nodelay(True)
        try:
            self.visit = Visit(self.first_screen(*path), lambda html: self._send({"html": html}))
        except Refusal as refusal:
            self._send({"html": str(render("boards/gone.html", reason=str(refusal)))})
            return
        follower().visits.add(self.visit)
        self.visit.redraw()

    def on_message(self, message: str | bytes) -> None:
        # Jupyter counts any setting with this ending as activity, and so stays up.
        self.settings["tablegames_last_activity"] = datetime.now(UTC)
        try:
            data = msgspec.json.decode(message)
        except (msgspec.DecodeError, RecursionError):
            data = None
        self._send(self.visit.receive(data) if self.visit else {"id": None})
        follower().catch_up()

    def on_close(self) -> None:
        if self.visit:
            follower().visits.discard(self.visit)

    def _send(self, message: object) -> None:
        with suppress(WebSocketClosedError):
            sent = self.write_message(msgspec.json.encode(message))
            sent.add_done_callback(lambda sent: sent.cancelled() or sent.exception())


class WatchSocket(ScreenSocket):
    """A table's id is too long to guess, so its link is all that a watcher needs."""

    def first_screen(self, *path: str) -> Screen:
        return ProjectorScreen(site.tables().open(path[0]))
