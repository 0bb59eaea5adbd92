"""The playtest lab behind the token: as a page of its own, and as a notebook's widget."""

import os
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

import traitlets
from msgspec.structs import replace
from traitlets.utils.bunch import Bunch

from tablegames.engine import Refusal, require
from tablegames.simulation.playtest import side_of
from tablegames.storage.kept_house_sets import HouseSets
from tablegames.storage.seats import seats_named

from .. import site
from ..house.editor import HouseEditor
from ..house.sets import ShelvingSets, kept_sets
from ..labs import Bench, Brief, LabPage, Logbook, Results
from ..playtest_lab.proposal import Proposal, checked
from ..playtest_lab.screen import PlaytestScreen
from ..playtest_lab.work import Outcome
from ..registry import BOARDS, FIRST_PLAYTEST, PLAYTESTS
from ..web import Go, Show, Upload
from ..web.host import Host
from .options import start_table

if TYPE_CHECKING:
    from tablegames.simulation.comparison import Comparison

_TRAITS = {
    "players",
    "rules",
    *(name for each in BOARDS.values() for name in each.game.house_rules),
}


class OwnPlaytest(PlaytestScreen, ShelvingSets):
    """It can keep sets of rules, which are the teacher's, so no pupil's device is given it."""

    template = "pages/playtest_lab.html"
    is_a_page = False

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, HouseSets.topic}

    def context(self, results: Results[Proposal, Outcome]) -> Mapping[str, object]:
        sets = kept_sets().of(self.board.game)
        same = [each.name for each in sets if each.rules == results.now.settings.rules]
        games = [BOARDS[name].game for name in PLAYTESTS]
        return {**super().context(results), "sets": sets, "same": same, "games": games}

    def do_keep_rules(self, name: str) -> None:
        HouseEditor(self.board.game, self.bench.settings.rules).do_house_keep(name)

    def do_open_rules(self, name: str = "") -> None:
        editor = HouseEditor(self.board.game)
        editor.do_house_pick(name)
        self.bench.adjust(rules=editor.rules())

    def do_upload_rules(self, file: Upload) -> None:
        editor = HouseEditor(self.board.game)
        editor.do_house_upload(file)
        self.bench.adjust(rules=editor.rules())


class PagePlaytest(OwnPlaytest):
    is_a_page = True
    address = notice = ""

    def do_playtest(self, game: str) -> Show:
        return Show(_page(_start(game)))

    def do_start_table(self) -> Go:
        proposal = self.bench.settings
        table = start_table(self.board, seats_named([""] * proposal.players), proposal.rules, False)
        return Go(site.page_url(proposal.game, table=table.id))


def playtest_page() -> Host:
    """It opens at the game, and with any of its house rules, that the address asks for."""
    try:
        start = _start(site.asked_for("game") or FIRST_PLAYTEST.game)
        asked = {name: text for name in start.house if (text := site.asked_for(name))}
        return Host(_page(start.with_rules(asked)))
    except Refusal as refusal:
        return Host(_page(_start(FIRST_PLAYTEST.game), notice=str(refusal)))


def _page(start: Proposal, notice: str = "") -> LabPage:
    """The browser keeps the tries that were made from each start apart."""
    address = urlencode({"game": start.game, **start.house.query})
    screen = PagePlaytest(
        _bench(start, Logbook.in_browser(f"playtest.{address}")), BOARDS[start.game]
    )
    screen.address, screen.notice = address, notice
    return LabPage(screen, "Playtest lab")


def _start(game: str) -> Proposal:
    require(game in PLAYTESTS, f"Choose a game from: {', '.join(PLAYTESTS)}.")
    start: Proposal = PLAYTESTS[game].briefs()[0].start
    return start


def _bench(start: Proposal, logbook: Logbook | None = None) -> Bench[Proposal, Outcome]:
    kind = PLAYTESTS[start.game]
    kind.admit(start)
    return Bench(kind, Brief(start), logbook)


class PlaytestLab(Host):
    """Bots play a game before and after a change of house rules, again whenever one changes.

    Each house rule is a trait of its own name. `rules` are compared with `before`, which by
    default are the designer's.
    """

    players = traitlets.Int()
    rules = traitlets.Dict()
    """Those that differ from the designer's."""

    def __init__(
        self,
        game: str,
        rules: Mapping[str, int] | None = None,
        *,
        before: Mapping[str, int] | None = None,
        players: int | None = None,
        games: int = 1000,
        seed: int = 1,
    ) -> None:
        start = _start(game)
        side = side_of(start.of, rules, players=players, games=games, seed=seed)
        given = {
            "before": dict(before or {}),
            "players": side.players,
            "games": games,
            "seed": seed,
        }
        self._bench = _bench(PLAYTESTS[game].spelling.changed(start, given | side.rules))
        screen = OwnPlaytest(self._bench, BOARDS[game])
        screen.links_to_rules = site.BASE_URL in os.environ  # Only our extension serves them.
        super().__init__(screen)
        self.add_traits(**{name: traitlets.Int() for name in start.house})
        self._follow()
        self._bench.on_change.append(self._follow)

    def result(self) -> "Comparison":
        """Wait for every game under the present rules, and return what they show."""
        return self._bench.result().comparison

    def __repr__(self) -> str:
        return f"PlaytestLab({self._bench.settings.game!r}, {self._bench.settings.rules})"

    @traitlets.validate(*_TRAITS)
    def _check(self, asked: Bunch) -> object:
        proposal = self._with(asked.trait.name, asked.value)
        self._bench.check(proposal)
        return _traits(proposal)[asked.trait.name]

    @traitlets.observe(*_TRAITS)
    def _move(self, change: Bunch) -> None:
        with site.store().lock:
            self._bench.change(self._with(change.name, change.new), gesture=change.name)

    def _with(self, trait: str, value: Any) -> Proposal:
        proposal = self._bench.settings
        if trait == "rules":
            return replace(proposal, rules=checked(proposal.of, value))
        if trait == "players":
            return replace(proposal, players=value)
        return proposal.with_rules({trait: value})

    def _follow(self) -> None:
        # Read afresh for each, since whatever observes one trait may move another.
        for name in _traits(self._bench.settings):
            setattr(self, name, _traits(self._bench.settings)[name])


def _traits(proposal: Proposal) -> dict[str, object]:
    return {"players": proposal.players, "rules": dict(proposal.rules), **proposal.house}
