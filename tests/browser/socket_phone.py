"""A phone on a real websocket with no browser, and Ward tables whose moves are known ahead.

The benchmarks use these too.
"""

import re
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import msgspec
import websocket

from tablegames.engine import Match, seat_ids
from tablegames.storage.seats import seats_named
from tablegames.ward import GAME

PATIENCE_SECONDS = 30
SEATS = seat_ids(6)


def open_socket(url, cookie=None):
    return websocket.create_connection(
        url.replace("http", "ws", 1),
        cookie=cookie,
        timeout=PATIENCE_SECONDS,
        skip_utf8_validation=True,
        http_no_proxy=[urlsplit(url).hostname],
    )


class SocketPhone:
    def __init__(self, join_url, code="", cookie=None):
        self.join_url = join_url
        self.cookie = cookie or self._fetch_cookie()
        self.connect(code)

    def _fetch_cookie(self):
        with build_opener(ProxyHandler({})).open(self.join_url, timeout=PATIENCE_SECONDS) as page:
            cookies = SimpleCookie(page.headers["Set-Cookie"])
        return "; ".join(f"{name}={cookie.value}" for name, cookie in cookies.items())

    def connect(self, code=""):
        self.socket = open_socket(f"{self.join_url}/socket?code={code}", self.cookie)
        self.page = ""
        self.hear()

    def close(self):
        self.socket.shutdown()

    @property
    def at(self):
        return self._attribute("data-at")

    @property
    def seat(self):
        return self._attribute("data-by")

    def _attribute(self, name):
        found = re.search(f'{name}="(.*?)"', self.page)
        return found and found[1]

    def hear(self):
        text = self.socket.recv()
        if not text:
            raise ConnectionError("The server closed the socket.")
        message = msgspec.json.decode(text)
        self.page = edited(self.page, message.get("html", self.page))
        return message

    def send(self, action, **fields):
        self.socket.send(message(action, **fields))

    def reply(self):
        """The next reply's refusal, if it has one."""
        while "id" not in (heard := self.hear()):
            pass
        return heard.get("refusal")

    def do(self, action, **fields):
        self.send(action, **fields)
        return self.reply()


def edited(page, html):
    """The next page, from the last one and what the server sent."""
    if isinstance(html, str):
        return html
    lines = page.split("\n")
    parts = ([part] if isinstance(part, str) else lines[slice(*part)] for part in html)
    return "\n".join(line for part in parts for line in part)


def message(action, **fields):
    return msgspec.json.encode({"id": 1, "action": action, "fields": fields}).decode()


class Go(NamedTuple):
    """One person's move, with the log's length before it and after the dice that follow it."""

    seat: str
    fields: dict
    before: int
    after: int


class ScriptedTable:
    """The same seed rolls the same dice, so a rehearsal says what the table's log must be."""

    def __init__(self, tables, seed):
        setup = GAME.setup(SEATS)
        self.id = tables.start(GAME, setup, seats_named([""] * len(SEATS)), seed=seed).id
        rehearsal = Match(GAME, setup, seed)
        rehearsal.play_out("random")
        self.log = rehearsal.log
        starts = [index for index, entry in enumerate(self.log) if not entry.automatic]
        self.goes = [
            Go(self.log[i].seat, {"at": f"0.{i}", **msgspec.to_builtins(self.log[i].move)}, i, end)
            for i, end in zip(starts, [*starts[1:], len(self.log)], strict=True)
        ]
        self.made = 0
        self.phones = {}

    @property
    def next(self):
        return self.goes[self.made]

    @property
    def position(self):
        return self.goes[self.made - 1].after if self.made else self.next.before

    def play(self):
        """Returns the refusal, if there is one."""
        refusal = self.phones[self.next.seat].do("play", **self.next.fields)
        self.made += refusal is None
        return refusal

    def is_kept_in(self, tables):
        """Whether the stored log is the moves made: none lost, doubled or changed."""
        return tables.open(self.id).match.log == self.log[: self.position]


def lay_class(classrooms, count, first_seed=0):
    scripts = [ScriptedTable(classrooms.tables, first_seed + index) for index in range(count)]
    classroom = classrooms.start("Year 9")
    classroom.lay([classrooms.tables.open(script.id) for script in scripts])
    return classroom, scripts


def seat_phones(join_url, code, scripts):
    """One at a time, so that they fill the seats in order."""
    for number, script in enumerate(scripts, 1):
        for seat in SEATS:
            phone = script.phones[seat] = SocketPhone(join_url, code)
            assert phone.do("join", name=f"Pupil {number}{seat}") is None
            assert phone.seat == seat
