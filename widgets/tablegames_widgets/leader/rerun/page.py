"""The rerun page, and its first step: choosing a finished game."""

import hashlib
import secrets
import time
from collections.abc import Mapping, Sequence, Set
from typing import Annotated
from urllib.parse import urlencode

from msgspec import Meta

from tablegames.engine import Refusal, require
from tablegames.engine.values import read_value
from tablegames.games import GAMES
from tablegames.leader import GAME
from tablegames.storage.saves import read_save

from ... import site
from ...labs import Bench, Brief, LabPage, Logbook
from ...web import Screen, Show, Upload, render
from ...web.host import Host
from ...web.screen import TeachersScreen
from .bookmark import Bookmark
from .games import Choice, example, leaders_of
from .kind import RERUN
from .tweaks import Tweaks
from .workshop import Workshop

LOOK_BACK = 20
Seed = Annotated[int, Meta(ge=0, lt=2**32)]


def rerun_page(table: str | None = None) -> Host:
    """Experiments by clicks on a finished table or, with none, on a game to be chosen."""
    with site.store().lock:
        try:
            return Host(_asked_for(table or site.asked_for("table")))
        except Refusal as refusal:
            return Host(Chooser(str(refusal)))


def _asked_for(table: str | None) -> Screen:
    tweaks = site.asked_for("tweaks")
    bookmark = Bookmark.read(tweaks) if tweaks else None
    if table:
        page = RerunPage.on_table(table)
    elif seed := site.asked_for("example"):
        page = RerunPage.on_example(read_value(seed, Seed, "The example"))
    else:
        return Chooser()
    if bookmark:
        page.turn_to(bookmark)
    return page


class RerunPage(LabPage):
    """Each game has a logbook in the store, so it opens as it was left."""

    def __init__(self, leaders: Sequence[Choice], source: Mapping[str, str]) -> None:
        """`source` is the part of an address that opens this game, if any can."""
        start = Tweaks.of(leaders[0].played)
        logbook = Logbook.in_store(f"rerun/{hashlib.sha256(RERUN.write(start)).hexdigest()[:16]}")
        self.workshop = Workshop(Bench(RERUN, Brief(start), logbook), leaders)
        self._source = source
        super().__init__(self.workshop)

    @classmethod
    def on_table(cls, id: str) -> "RerunPage":
        require(site.tables().exists(id), "That game is not here. It may have been deleted.")
        table = site.tables().open(id)
        return cls(leaders_of(table.match, table.seats, id), {"table": id})

    @classmethod
    def on_example(cls, seed: int) -> "RerunPage":
        return cls([Choice("a bot", "another bot", example(seed))], {"example": str(seed)})

    def turn_to(self, bookmark: Bookmark) -> None:
        bench = self.workshop.bench
        self.workshop.do_leader(bookmark.leader)
        bench.change(bookmark.onto(bench.settings))

    def render(self) -> str:
        bookmark = Bookmark.of(self.workshop.bench.settings)
        tweaks = {} if bookmark == Bookmark() else {"tweaks": bookmark.write()}
        address = urlencode({**self._source, **tweaks}) if self._source else ""
        return render("leader/rerun/page.html", lab=self.workshop.render(), address=address)

    def do_back(self) -> Show:
        return Show(Chooser())


class Chooser(TeachersScreen):
    def __init__(self, problem: str = "") -> None:
        self.problem = problem

    @property
    def topics(self) -> Set[str]:
        return {"tables"}

    def render(self) -> str:
        tables = [
            (table, time.strftime("%a %d %b, %H:%M", time.localtime(table.moved_at)))
            for table in site.tables().recent(GAME.name, LOOK_BACK)
            if table.match.over
        ]
        return render("leader/rerun/chooser.html", tables=tables, problem=self.problem)

    def do_table(self, id: str) -> Show:
        return Show(RerunPage.on_table(id))

    def do_save(self, file: Upload) -> Show:
        save = read_save(file.data, GAMES)
        return Show(RerunPage(leaders_of(save.match, save.seats), {}))

    def do_example(self, another: bool = False) -> Show:
        return Show(RerunPage.on_example(secrets.randbits(32) if another else 1))
