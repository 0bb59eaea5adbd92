"""The screen that every lab's is built on, and the page that holds one."""

from collections.abc import Mapping, Set
from typing import Any, ClassVar, Generic

import msgspec

from tablegames.engine import require

from ..web import Download, Screen, render
from ..web.screen import Reply, TeachersScreen, read_field
from . import browser_copy
from .bench import Bench, Results
from .kind import R, S
from .logbook import MAX_TRIES
from .records import Try

TRIES_AT_FIRST = 5
MORE_TRIES = 25


class LabScreen(Screen, Generic[S, R]):
    """Pupils are given it, so neither it nor a subclass may do what only a teacher may."""

    template: ClassVar[str]
    most_tries = MAX_TRIES

    def __init__(self, bench: Bench[S, R]) -> None:
        self.bench = bench
        self.tries_listed = TRIES_AT_FIRST

    @property
    def topics(self) -> Set[str]:
        return self.bench.topics

    @property
    def tries(self) -> list[Try]:
        return [self.bench.up_to_date(each) for each in self.bench.logbook.tries(self.tries_listed)]

    @property
    def as_left(self) -> S:
        """The settings that would open a lesson's lab as this screen now stands."""
        return self.bench.settings

    def listed(self, each: Try) -> str:
        """What the list of tries says of one's result."""
        if each.summary is None:
            return "No result yet"
        return each.summary.headline + ("" if each.progress >= 1 else " (unfinished)")

    def context(self, results: Results[S, R]) -> Mapping[str, object]:
        """More names for the template."""
        return {}

    def render(self) -> str:
        bench, results = self.bench, self.bench.look()
        names = {"bench": bench, "results": results, "screen": self, **self.context(results)}
        copy = browser_copy.latest(bench) if bench.logbook.browser_key else ""
        body = render(self.template, **names)
        return render("labs/bench.html", bench=bench, now=results.now, body=body, copy=copy)

    def do_set(self, **fields: object) -> None:
        """Move the controls that are named after a field of the settings."""
        kind = self.bench.kind
        controls = {control.name for control in kind.controls}
        changes = {
            field.name: read_field(field.name, field.type, fields)
            for field in msgspec.structs.fields(kind.settings)
            if field.name in controls and field.name in fields
        }
        require(changes, "That control needs a value.")
        self.bench.adjust(",".join(changes), **changes)

    def do_go_back(self, number: int) -> None:
        self.bench.go_back(number)

    def do_start_again(self) -> None:
        self.bench.change(self.bench.brief.start)

    def do_more_tries(self) -> None:
        self.tries_listed += MORE_TRIES

    def do_pin(self, pinned: bool) -> None:
        self.bench.pin(pinned)

    def do_hand_in(self, note: str = "") -> None:
        self.bench.hand_in(note)

    def do_stop(self) -> None:
        self.bench.stop()

    def do_carry_on(self) -> None:
        self.bench.carry_on()

    def do_csv(self) -> Download:
        return self.bench.csv()

    def do_restore(self, saved: str) -> None:
        require(self.bench.logbook.browser_key, "That cannot be done from this page.")
        browser_copy.restore(self.bench, saved)


class LabPage(TeachersScreen):
    """A lab under a masthead, as a page of its own."""

    def __init__(self, screen: LabScreen[Any, Any], title: str = "") -> None:
        self.screen = screen
        self.title = title or screen.bench.kind.title

    @property
    def topics(self) -> Set[str]:
        return self.screen.topics

    def render(self) -> str:
        game = self.screen.bench.kind.game
        return render("labs/page.html", title=self.title, game=game, lab=self.screen.render())

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if self.can_do(action):
            return super().act(action, fields)
        return self.screen.act(action, fields)
