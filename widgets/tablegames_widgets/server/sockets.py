"""The board host over a websocket, for pages that have no kernel."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import ClassVar
from urllib.parse import urlsplit

import msgspec
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tablegames.engine import Refusal, require

from .. import site
from ..classroom.projecting import ClassProjectorScreen
from ..pages.projector_screen import ProjectorScreen
from ..phones.phone_screen import PhoneScreen
from ..web import Screen, limits, render
from ..web.visit import Follower, Visit
from . import presence
from .handlers import DEVICE_COOKIE

FOLLOW_EVERY_MS = 50


@cache
def follower() -> Follower:
    presence.reset()
    loop = IOLoop.current()
    ours: Follower = Follower(lambda: loop.add_callback(ours.catch_up))
    PeriodicCallback(ours.catch_up, FOLLOW_EVERY_MS).start()
    return ours


@cache
def _warm_up_once(task: Callable[[], None]) -> None:
    """In a thread, since every table waits while the event loop is busy."""
    threading.Thread(target=task, daemon=True).start()


class ScreenSocket(WebSocketHandler):
    open_now: ClassVar[set["ScreenSocket"]] = set()
    visit: Visit | None = None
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
        """A sleeping phone closes nothing, so it is found out by not answering these."""
        return 10

    @property
    def ping_timeout(self) -> float:
        return 10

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
            # After the other messages now waiting, so that a crowd's joining is drawn once.
            IOLoop.current().add_callback(follower().catch_up)

    def on_close(self) -> None:
        self.open_now.discard(self)
        if self.visit:
            self.visit.end()

    def _send(self, message: object) -> None:
        with suppress(WebSocketClosedError):
            sent = self.write_message(msgspec.json.encode(message))
            sent.add_done_callback(lambda sent: sent.cancelled() or sent.exception())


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
        if self.phone and (board := self.phone.board) and board.warm_up:
            _warm_up_once(board.warm_up)
        found = self.phone and self.phone.found
        self._be((found[0].id, found[1].id) if found else None)

    def on_close(self) -> None:
        super().on_close()
        self._be(None)

    def _be(self, who: presence.Who | None) -> None:
        before, self._who = self._who, who
        if who != before:
            presence.moved(before, who)
