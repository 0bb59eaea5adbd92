"""The lab's page. It runs typed Python, so it is only ever shown by a kernel, never to a phone."""

import inspect
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tablegames.engine import Refusal, require
from tablegames.simulation.tournament import Standings
from tablegames.surgeon import GAME
from tablegames.surgeon.strategies import READY, Me, Mistake, read_function, tournament_of
from tablegames.surgeon.written import MAX_CHARACTERS, MINE

from ... import site
from ...charts.standings import paced, standings_chart
from ...web import render
from ...web.host import Host
from ...web.jobs import Runner
from ...web.screen import TeachersScreen
from .kept_text import KeptText

GAMES = (100, 1000, 10_000, 100_000)
STARTER = Path(__file__).with_name("starter.txt").read_text(encoding="utf-8")
FACTS = {name: fact.__doc__ for name, fact in vars(Me).items() if isinstance(fact, property)}


def strategy_lab() -> Host:
    """Pick strategies or write one, and run a tournament."""
    host: Host = Host(StrategyLab(lambda: host.redraw()))
    return host


class Plan(NamedTuple):
    """What the form holds."""

    seats: dict[str, int]
    text: str
    games: int
    seed: str

    @property
    def players(self) -> int:
        return sum(self.seats.values())


class Step(NamedTuple):
    plan: Plan
    outcome: Standings | Refusal


class StrategyLab(TeachersScreen):
    def __init__(self, redraw: Callable[[], None]) -> None:
        seats = dict.fromkeys((MINE, "roller", "gambler", "planner"), 1)
        self._kept = KeptText(site.store())
        self.plan = Plan(seats, self._kept.text or STARTER, 1000, "1")
        self.running: Plan | None = None
        self.last: Step | None = None
        self.runner = Runner(self._show, self._fail, site.store().lock)
        self._redraw = redraw

    def render(self) -> str:
        ran, outcome = self.last or (self.plan, None)
        standings = outcome if isinstance(outcome, Standings) else None
        line = outcome.line if isinstance(outcome, Mistake) else 0
        return render(
            "surgeon/lab/lab.html",
            plan=self.plan,
            busy=self.running is not None,
            standings=standings,
            chart=standings and standings_chart(standings),
            outdated=ran != self.plan,
            problem=str(outcome) if isinstance(outcome, Refusal) else "",
            faulty_line=line if ran.text == self.plan.text else 0,
            others=self._kept.others,
            clashed=self._kept.clashed,
            ready={name: strategy.__doc__ for name, strategy in READY.items()},
            facts=FACTS,
            game_choices=GAMES,
            table_sizes=GAME.seats,
        )

    def do_revise(self, seats: dict[str, int], text: str, games: int, seed: str) -> None:
        require(seats.keys() <= {MINE, *READY}, "There is no such strategy.")
        most = GAME.seats[-1]
        require(all(0 <= n <= most for n in seats.values()), f"A table has at most {most} seats.")
        require(
            len(text) <= MAX_CHARACTERS, f"A strategy can be at most {MAX_CHARACTERS:,} characters."
        )
        self._write(text)
        self.plan = Plan(seats, text, games, seed[:40])

    def do_copy(self, name: str) -> None:
        require(name in READY, "There is no such strategy.")
        _def, _docstring, *body = inspect.getsource(READY[name]).splitlines(keepends=True)
        self._write("".join([f"def {MINE}(me):\n", *body]))

    def do_open(self, key: str) -> None:
        self._kept.open(key)
        self.plan = self.plan._replace(text=self._kept.text)

    def do_delete(self, key: str) -> None:
        self._kept.delete(key)

    def do_run(self, seats: dict[str, int], text: str, games: int, seed: str) -> None:
        self.do_revise(seats, text, games, seed)
        self.running, self.last = self.plan, None
        self.runner.start(_steps(self.plan))

    def do_new_seed(self, seats: dict[str, int], text: str, games: int) -> None:
        self.do_run(seats, text, games, str(secrets.randbelow(1_000_000)))

    def do_stop(self) -> None:
        self.runner.cancel()
        self.running = None

    def _write(self, text: str) -> None:
        if text != self.plan.text:
            self._kept.write(text)
            self.plan = self.plan._replace(text=text)

    def _show(self, step: Step) -> None:
        if step.plan is self.running:
            self.last = step
            if isinstance(step.outcome, Refusal) or step.outcome.progress == 1:
                self.running = None
            self._redraw()

    def _fail(self, reason: str) -> None:
        if self.running:
            self._show(Step(self.running, Refusal(reason)))


def _steps(plan: Plan) -> Iterator[Step | None]:
    try:
        seed = plan.seed.strip()
        require(seed.isdecimal(), "A seed is a whole number, such as 7.")
        mine = {MINE: read_function(plan.text)} if plan.seats.get(MINE) else {}
        known = READY | mine
        strategies = [known[name] for name, seats in plan.seats.items() for _ in range(seats)]
        tournament = tournament_of(strategies, games=plan.games, seed=int(seed))
        for standings in paced(tournament.running()):
            yield Step(plan, standings) if standings else None
    except Refusal as refusal:
        yield Step(plan, refusal)
