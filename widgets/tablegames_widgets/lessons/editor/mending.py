"""An uploaded file with a mistake in it, which is kept while the teacher mends it."""

import hashlib
import re
from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from tablegames.engine import Refusal, Value, require
from tablegames.sheets.doubts import hearing_doubts
from tablegames.sheets.text_files import decode

from ... import site
from ...web import Download, Screen, Show, Upload, render
from ...web.screen import TeachersScreen
from ..plans import Mistake, Mistakes, read_plan
from ..plans.files import FORMAT, MAX_BYTES
from ..plans.own import TOPIC
from . import shelf

KIND = "lesson-file"
MOST_SHOWN = 20
LONGEST_QUOTE = 160


class Unmended(Value, kw_only=True):
    version: Literal[1] = 1
    name: str
    text: str


@dataclass(frozen=True)
class Placed:
    mistake: Mistake
    quote: str


def can_be_mended(file: Upload) -> bool:
    return len(file.data) <= MAX_BYTES and FORMAT in decode(file.data)[0]


def take_in(file: Upload) -> str:
    """Returns its key. The same file, sent again, finds what has been mended so far."""
    key, store = hashlib.sha256(file.data).hexdigest()[:16], site.store()
    text = re.sub(r"\r\n?", "\n", decode(file.data)[0])
    with store.transaction():
        if store.get(KIND, key, Unmended) is None:
            store.put(KIND, key, Unmended(name=file.name[:200] or "lesson.toml", text=text))
            store.touch(TOPIC)
    return key


def waiting() -> dict[str, str]:
    """Each file's name, by its key."""
    files = {key: site.store().get(KIND, key, Unmended) for key in site.store().keys(KIND)}
    return {key: file.name for key, file in files.items() if file}


def discard(key: str) -> None:
    with site.store().transaction():
        site.store().delete(KIND, key)
        site.store().touch(TOPIC)


class MendingScreen(TeachersScreen):
    def __init__(self, key: str, back: Callable[[str], Screen]) -> None:
        self.key = key
        self.back = back
        self._require_file()

    @property
    def topics(self) -> Set[str]:
        return {f"{KIND}/{self.key}"}

    def render(self) -> str:
        file = self._require_file()
        mistakes, lines = _mistakes_in(file.text), file.text.split("\n")
        quotes = ["", *(line.strip()[:LONGEST_QUOTE] for line in lines)]
        return render(
            "lessons/editor/mending.html",
            key=self.key,
            file=file,
            count=len(mistakes),
            placed=[Placed(each, quotes[each.line]) for each in mistakes[:MOST_SHOWN]],
        )

    def do_type(self, text: str) -> None:
        require(len(text) <= MAX_BYTES, f"A lesson's file can be at most {MAX_BYTES // 10**6} MB.")
        with site.store().transaction():
            site.store().put(KIND, self.key, replace(self._require_file(), text=text))

    def do_add(self) -> Show:
        with site.store().transaction():
            plan = read_plan(self._require_file().text.encode())
            name = shelf.same_as(plan) or shelf.add(plan)
            discard(self.key)
        return Show(self.back(name))

    def do_download(self) -> Download:
        file = self._require_file()
        return Download(file.name, file.text.encode())

    def do_leave(self) -> Show:
        return Show(self.back(""))

    def _require_file(self) -> Unmended:
        file = site.store().get(KIND, self.key, Unmended)
        if file is None:
            raise Refusal("That file has been added to your lessons, or discarded.")
        return file


def _mistakes_in(text: str) -> tuple[Mistake, ...]:
    try:
        with hearing_doubts():  # She is told of them when she adds it.
            read_plan(text.encode())
    except Mistakes as found:
        return found.all
    return ()
