"""The rerun page, and its first step: choosing a finished game."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Annotated

from msgspec import Meta

from tablegames.engine import Refusal, require
from tablegames.engine.match import AnyMatch
from tablegames.engine.values import read_value
from tablegames.games import GAMES
from tablegames.leader import GAME
from tablegames.leader.experiments import example_game, finished_game
from tablegames.storage.saves import read_save
from tablegames.storage.seats import Seat

from ... import site
from ...web import Screen, Show, Upload, render
from ...web.host import Host
from ...web.screen import TeachersScreen
from .bookmark import Bookmark
from .workshop import Choice, Workshop

LOOK_BACK = 20
Seed = Annotated[int, Meta(ge=0, lt=2**32)]


def rerun_page(table: str | None = None) -> Host:
    """Experiments by clicks on a finished table or, with none, on a game to be chosen."""
    chooser = Chooser(lambda: host.redraw())
    first: Screen = chooser
    # Background work cannot redraw until the lock is free, and by then the host exists.
    with site.store().lock:
        try:
            tweaks = site.asked_for("tweaks")
            bookmark = Bookmark.read(tweaks) if tweaks else Bookmark()
            if table := table or site.asked_for("table"):
                first = chooser.on_table(table, bookmark)
            elif example := site.asked_for("example"):
                first = chooser.on_example(read_value(example, Seed, "The example"), bookmark)
        except Refusal as refusal:
            chooser.problem = str(refusal)
        host: Host = Host(first)
    return host


class Chooser(TeachersScreen):
    def __init__(self, redraw: Callable[[], None]) -> None:
        self.redraw = redraw
        self.problem = ""

    @property
    def topics(self) -> Set[str]:
        return {"tables"}

    def render(self) -> str:
        tables = [
            (table, time.strftime("%a %d %b, %H:%M", time.localtime(table.moved_at)))
            for table in site.tables().recent(GAME.name, LOOK_BACK)
            if table.match.over
        ]
        return render("leader/experiments/chooser.html", tables=tables, problem=self.problem)

    def do_table(self, id: str) -> Show:
        return Show(self.on_table(id, Bookmark()))

    def do_save(self, file: Upload) -> Show:
        save = read_save(file.data, GAMES)
        return Show(self._workshop(_leaders(save.match, save.seats), {}, Bookmark()))

    def do_example(self, another: bool = False) -> Show:
        return Show(self.on_example(secrets.randbits(32) if another else 1, Bookmark()))

    def on_table(self, id: str, bookmark: Bookmark) -> Workshop:
        require(site.tables().exists(id), "That game is not here. It may have been deleted.")
        table = site.tables().open(id)
        return self._workshop(_leaders(table.match, table.seats), {"table": id}, bookmark)

    def on_example(self, seed: int, bookmark: Bookmark) -> Workshop:
        leaders = [Choice("a bot", "another bot", example_game(seed))]
        return self._workshop(leaders, {"example": str(seed)}, bookmark)

    def _workshop(
        self, leaders: Sequence[Choice], source: Mapping[str, str], bookmark: Bookmark
    ) -> Workshop:
        self.problem = ""
        return Workshop(leaders, source, bookmark, self.redraw, back=self)


def _leaders(match: AnyMatch, seats: Sequence[Seat]) -> list[Choice]:
    finished_game(match)  # It refuses any other game, and one that is not over.
    names = {seat.id: seat.name for seat in seats}
    return [
        Choice(names[leader.virus], names[leader.doctor], finished_game(match, number))
        for number, leader in enumerate(match.state.leaders, 1)
    ]
