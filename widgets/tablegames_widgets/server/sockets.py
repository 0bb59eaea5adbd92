"""The board host over a websocket, for pages that have no kernel."""

import asyncio
import hashlib
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any, ClassVar
from urllib.parse import urlsplit

import msgspec
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tablegames.engine import Refusal, require

from .. import site
from ..classroom.projecting import ClassProjectorScreen
from ..pages.projector_screen import ProjectorScreen
from ..phones.phone_screen import PhoneScreen
from ..web import Screen, limits, render
from ..web.edits import Edits
from ..web.visit import Follower, Visit
from . import presence
from .frames import send_text
from .handlers import DEVICE_COOKIE

FOLLOW_EVERY_SECONDS = 0.05
BETWEEN_PAGES_SECONDS = 0.001
"""Reading a move takes several turns of the loop, and a lab's page must not fill each of them."""
ROLL_CALL_EVERY_MS = 5000
PING_AFTER_CALLS, CLOSE_AFTER_CALLS = 2, 5
READ_BYTES = 4096
"""Tornado clears a buffer of this size for every read, and a move is far shorter."""


class LoopFollower(Follower):
    """Catches up when asked, and whenever it has not for a while."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._next: asyncio.Handle = self._loop.call_soon(self._look)
        super().__init__(self._wake_loop)

    def catch_up_soon(self) -> None:
        """After the other messages now waiting, so that a crowd's joining is drawn once."""
        if isinstance(self._next, asyncio.TimerHandle):
            self._next.cancel()
            self._next = self._loop.call_soon(self._look)

    def _wake_loop(self) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self.catch_up_soon)

    def _look(self) -> None:
        self._next = self._loop.call_later(FOLLOW_EVERY_SECONDS, self._look)
        if self.catch_up(most_unpressing=1):
            self._next.cancel()
            self._next = self._loop.call_later(BETWEEN_PAGES_SECONDS, self._look)


@cache
def follower() -> LoopFollower:
    presence.reset()
    return LoopFollower()


class ScreenSocket(WebSocketHandler):
    open_now: ClassVar[set["ScreenSocket"]] = set()
    visit: Visit | None = None
    calls_missed = 0
    _reply: dict[str, object] | None = None
    """While a message is being answered. Its page and its reply then go out as one."""

    def first_screen(self, *path: str) -> Screen:
        raise NotImplementedError

    @allow_unauthenticated
    async def get(self, *path: str) -> None:
        if len(self.open_now) >= limits.MAX_SOCKETS:
            raise HTTPError(503)
        await super().get(*path)

    @property
    def max_message_size(self) -> int:
        """Past this the socket is closed. Short of it, a long message is told why it is refused."""
        return 2 * limits.MAX_MESSAGE_BYTES

    @property
    def ping_interval(self) -> float:
        """Tornado's pings are off. They go to every socket, though a page speaks every 2 s."""
        return 0

    @classmethod
    def call_the_roll(cls) -> None:
        """A sleeping phone closes nothing, so it is found out by its silence, and then a ping."""
        for socket in list(cls.open_now):
            socket.calls_missed += 1
            if socket.calls_missed == CLOSE_AFTER_CALLS:
                socket.close(reason="ping timed out")
            elif socket.calls_missed == PING_AFTER_CALLS:
                with suppress(WebSocketClosedError):
                    socket.ping()

    def on_pong(self, data: bytes) -> None:
        self.calls_missed = 0

    @property
    def sender(self) -> str:
        return str(id(self))

    def check_origin(self, origin: str) -> bool:
        """Ours alone, whatever the server allows: Binder allows every origin."""
        headers = self.request.headers
        hosts = (headers.get("Host", ""), headers.get("X-Forwarded-Host", ""))
        return urlsplit(origin).netloc.lower() in [host.lower() for host in hosts if host]

    def open(self, *path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self._edits = Edits()
        if self.ws_connection and self.ws_connection.stream:
            self.ws_connection.stream.read_chunk_size = READ_BYTES
        self.open_now.add(self)
        try:
            self.visit = Visit(self.first_screen(*path), self.show, follower())
        except Refusal as refusal:
            self._send({"html": str(render("web/gone.html", reason=str(refusal), home=False))})
            return
        self.visit.redraw()

    def show(self, html: str) -> None:
        if self._reply is None:
            self._send({"html": html})
        else:
            self._reply["html"] = html

    def on_message(self, message: str | bytes) -> None:
        self.calls_missed = 0
        # Jupyter counts any setting with this ending as activity, and so stays up.
        self.settings["tablegames_last_activity"] = datetime.now(UTC)
        try:
            data = msgspec.json.decode(message)
        except (ValueError, RecursionError):
            data = None
        asked = data.get("id") if isinstance(data, dict) else None
        if not limits.MESSAGES[self.sender].take():
            self._send({"id": asked, "refusal": "That is too fast. Wait a moment, then try again."})
        elif len(message) > limits.MAX_MESSAGE_BYTES:
            most = limits.MAX_MESSAGE_BYTES // 1000
            self._send({"id": asked, "refusal": f"A message can be at most {most} kB."})
        else:
            self._reply = {}
            self._reply.update(self.visit.receive(data) if self.visit else {"id": asked})
            reply, self._reply = self._reply, None
            self._send(reply)
            follower().catch_up_soon()

    def on_close(self) -> None:
        self.open_now.discard(self)
        if self.visit:
            self.visit.end()

    def _send(self, message: dict[str, Any]) -> None:
        if "html" in message:
            message["html"] = self._edits.shortened(message["html"])
        connection = self.ws_connection
        if connection and connection.stream and not connection.is_closing():
            send_text(connection.stream, msgspec.json.encode(message))


class WatchSocket(ScreenSocket):
    """A table's id is too long to guess, so its link is all that a watcher needs."""

    def first_screen(self, *path: str) -> Screen:
        return ProjectorScreen(site.tables().open(path[0]))


class ClassSocket(ScreenSocket):
    """A class's id is as hard to guess as a table's, and no phone is told it."""

    def first_screen(self, *path: str) -> Screen:
        return ClassProjectorScreen(site.classrooms().open(path[0]))


class PhoneSocket(ScreenSocket):
    """A phone is known by the secret in its cookie, of which the store keeps only a digest."""

    phone: PhoneScreen | None = None
    _who: presence.Who | None = None

    @property
    def sender(self) -> str:
        return self.phone.device if self.phone else super().sender

    def first_screen(self, *path: str) -> Screen:
        secret = self.get_cookie(DEVICE_COOKIE) or ""
        require(secret, "Your browser must allow this page's cookie, which keeps your seat.")
        device = hashlib.sha256(secret.encode()).hexdigest()
        tabs = sum(socket.sender == device for socket in self.open_now)
        require(
            tabs < limits.MAX_SOCKETS_A_DEVICE, "Too many tabs are open. Close some, and reload."
        )
        self.phone = PhoneScreen(
            device, self.request.remote_ip or "", self.get_argument("code", "")
        )
        return self.phone

    def show(self, html: str) -> None:
        super().show(html)
        if self.phone and (board := self.phone.board):
            board.get_ready()
        found = self.phone and self.phone.found
        self._be((found[0].id, found[1].id) if found else None)

    def on_close(self) -> None:
        super().on_close()
        self._be(None)

    def _be(self, who: presence.Who | None) -> None:
        before, self._who = self._who, who
        if who != before:
            presence.moved(before, who)
