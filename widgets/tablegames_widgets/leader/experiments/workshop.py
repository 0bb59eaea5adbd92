"""One finished game, a tweaked copy of it, and the three experiments."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, get_args
from urllib.parse import urlencode

from tablegames.engine import Refusal, require
from tablegames.leader import COLOURS, LOCATIONS, Rules
from tablegames.leader.experiments import FinishedGame, Result, Sweep, chaos, rerun, sweeping
from tablegames.leader.experiments.subject import name_of

from ... import site
from ...web import Download, Screen, Show, render
from ...web.jobs import Runner
from ...web.screen import TeachersScreen
from ..rule_grid import RuleEditor
from .axis import MAX_STEPS, Axis, Spot
from .bookmark import Bookmark, Runs, Tab
from .drawing import csv_of, draw

RUNS = get_args(Runs)


class Choice(NamedTuple):
    virus: str
    doctor: str
    game: FinishedGame


class Step(NamedTuple):
    request: int
    result: Result


class Workshop(TeachersScreen, RuleEditor):
    """A rerun and chaos follow every change. A sweep can be long, so it waits to be asked."""

    original: FinishedGame
    game: FinishedGame
    axes: tuple[Axis, Axis]

    def __init__(
        self,
        leaders: Sequence[Choice],
        source: Mapping[str, str],
        bookmark: Bookmark,
        redraw: Callable[[], None],
        back: Screen,
    ) -> None:
        """`source` is the part of an address that opens this game, if any can."""
        self.leaders, self._source = leaders, source
        self.tab, self.runs, self.seed = bookmark.tab, bookmark.runs, bookmark.seed
        self.moving_cards = bookmark.cards is not None
        self.result: Result | None = None
        self.busy = False
        self.failure = ""
        self.runner = Runner(self._show, self._fail, site.store().lock)
        self._request = 0
        self._redraw, self._back = redraw, back
        self._turn_to(bookmark)

    @property
    def rules(self) -> Rules:
        return self.game.rules

    def set_chance(self, first: str, second: str, effect: str, colour: str, chance: str) -> None:
        self._tweak(
            self.game.with_rules(self.rules.with_chance(first, second, effect, colour, chance))
        )

    def render(self) -> str:
        return render(
            "leader/experiments/workshop.html",
            page=self,
            changes=self.game.changes_from(self.original),
            grid=self.grid(),
            rule_names=[name_of(rule) for rule in self.game.rules.lines],
            drawing=draw(self.result) if self.result else None,
            address=self._address(),
            colours=COLOURS,
            locations=[at for at in LOCATIONS if self._ever_named(at)],
            run_choices=RUNS,
            max_steps=MAX_STEPS,
        )

    def do_back(self) -> Show:
        self.do_stop()
        return Show(self._back)

    def do_leader(self, number: int) -> None:
        self._turn_to(Bookmark(number))

    def do_tab(self, name: Tab) -> None:
        if name != self.tab:
            self.tab, self.result = name, None
            self._follow()

    def do_tweak(self, cards: bool) -> None:
        self.moving_cards = cards

    def do_move_card(self, card: int, spot: Spot) -> None:
        require(0 <= card < len(self.game.cards), "This game has no such card.")
        self._tweak(self.game.with_card_moved(self.game.cards[card], spot.location, spot.turn))

    def do_add_card(self) -> None:
        there = self.game.stimulation("brain", 1)
        self._tweak(self.game.with_stimulation(there + 1, "brain", 1))

    def do_reset(self) -> None:
        self._tweak(self.original)

    def do_cell(self, spot: Spot) -> None:
        self.game.with_extra_cell(spot.name())
        self.cell = spot
        self._follow()

    def do_runs(self, runs: Runs) -> None:
        self.runs = runs
        self._follow()

    def do_new_seed(self) -> None:
        self.seed += 2  # Chaos has already used the next one.
        self._follow()

    def do_plan(self, first: Axis, second: Axis) -> None:
        across, upwards = (
            new if (new.kind, new.rule) == (old.kind, old.rule) else new.suggested(self.game)
            for old, new in zip(self.axes, (first, second), strict=True)
        )
        self.axes = across, upwards

    def do_sweep(self, first: Axis, second: Axis) -> None:
        axes = [axis for axis in (first, second) if axis.kind != "nothing"]
        varied = {axis.thing: axis.amounts for axis in axes}
        require(len(varied) == len(axes), "Choose two different things to sweep.")
        steps = sweeping(self.game, varied, runs=self.runs, seed=self.seed)
        self.axes = first, second
        self._start(steps)

    def do_stop(self) -> None:
        self.runner.cancel()
        self.busy = False

    def do_csv(self) -> Download:
        if self.result is None:
            raise Refusal("There is no result to download yet.")
        return csv_of(self.result)

    def _turn_to(self, bookmark: Bookmark) -> None:
        require(0 <= bookmark.leader < len(self.leaders), "This game has no such leader.")
        self.leader, self.result, self.pair = bookmark.leader, None, None
        self.original = self.leaders[self.leader].game
        self.game = bookmark.tweaked(self.original)
        self.cell = Spot(self.game.first_landing("black"))
        self.axes = Axis("rule" if self.rules.lines else "cells").suggested(self.game), Axis()
        self._follow()

    def _address(self) -> str:
        if not self._source:
            return ""
        rules = None if self.rules == self.original.rules else self.rules.to_text()
        cards = None if self.game.cards == self.original.cards else self.game.cards
        bookmark = Bookmark(self.leader, self.tab, self.runs, self.seed, rules, cards)
        tweaks = {} if bookmark == Bookmark() else {"tweaks": bookmark.write()}
        return urlencode({**self._source, **tweaks})

    def _ever_named(self, location: str) -> bool:
        return any(location in turn.body for turn in self.game.leader.turns[:-1])

    def _tweak(self, game: FinishedGame) -> None:
        self.game = game
        self._follow()

    def _follow(self) -> None:
        tab, original, game, cell = self.tab, self.original, self.game, self.cell.name()
        luck: dict[str, int] = {"runs": self.runs, "seed": self.seed}

        def work() -> Iterator[Result]:
            yield rerun(original, game, **luck) if tab == "rerun" else chaos(game, cell, **luck)

        if tab == "sweep":
            self.do_stop()
            self.result, self.failure = None, ""
        else:
            self._start(work())

    def _start(self, results: Iterator[Result]) -> None:
        self._request = request = self._request + 1
        self.busy, self.failure = True, ""
        self.runner.start(Step(request, result) for result in results)

    def _show(self, step: Step) -> None:
        if step.request == self._request:
            self.result = step.result
            self.busy = isinstance(step.result, Sweep) and step.result.progress < 1
            self._redraw()

    def _fail(self, reason: str) -> None:
        self.result, self.busy, self.failure = None, False, reason
        self._redraw()
