"""The lab's page: a rule to change, and four ways to see what that does."""

from collections.abc import Mapping, Set
from functools import partial
from typing import Literal

from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.engine.house_rules import HouseRule
from tablegames.sheets import write_csv
from tablegames.storage.house_sets import HouseSet

from ..boards import Board
from ..house import House
from ..house.sets import as_download
from ..labs import Bench, LabScreen, Results
from ..web import Download, wording
from .errand import Chore, Errand
from .plot import plot_of
from .practice import Practice, point_in, seat_in
from .proposal import Proposal
from .questions import questions
from .watching import Replay
from .work import Outcome, Showing, Sweep, record, sweep_on

View = Literal["results", "curve", "watch", "play"]
SWEEPING, RECORDING = Chore("playtest-curve", sweep_on), Chore("playtest-game", record)


def seat_name(board: Board, place: int) -> str:
    """Its role, where seats differ."""
    role = board.role(place).rpartition(": ")[2]
    return role[:1].upper() + role[1:] or f"Seat {place + 1}"


class PlaytestScreen(LabScreen[Proposal, Outcome]):
    template = "playtest_lab/lab.html"
    links_to_rules = True

    def __init__(self, bench: Bench[Proposal, Outcome], board: Board) -> None:
        super().__init__(bench)
        self.board = board
        self.view: View = "results"
        proposal = bench.settings
        changed = (n for n in self.free_rules if proposal.house[n] != proposal.house_before[n])
        self.rule = next(changed, next(iter(self.free_rules), ""))
        """The one under the slider, and along the curve."""
        self.measure = proposal.measure
        """The one up the curve's side."""
        self.watches_before, self.number, self.step = False, 0, 0
        self.sees_table = False
        self.practice = Practice(board, bench.logbook)
        self._errand = Errand(bench.logbook.topic)
        self._replay: Replay | None = None

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, *self._errand.topics}

    @property
    def free_rules(self) -> dict[str, HouseRule]:
        rules = self.board.game.house_rules
        return {name: rule for name, rule in rules.items() if self.bench.is_free(name)}

    def context(self, results: Results[Proposal, Outcome]) -> Mapping[str, object]:
        proposal, seat = results.now.settings, partial(seat_name, self.board)
        names = {"game": self.board.game, "proposal": proposal, "seat": seat}
        if self.view == "curve":
            return names | self._curve(proposal)
        if self.view == "watch":
            return names | self._watched(proposal)
        if self.view == "play":
            return names | self._played(proposal)
        outcome = results.shown and results.shown.result
        asked = list(questions(outcome.comparison, seat)) if outcome else []
        asked.sort(key=lambda each: not each.shows(proposal.measure))
        return names | {"outcome": outcome, "questions": asked}

    def do_look_at(self, view: View) -> None:
        require(view != "curve" or self.rule, "Your teacher has fixed every rule.")
        if view == "play" and not self.practice.is_by(self.bench.settings):
            self.do_new_game(0)
        self._errand.drop()
        self.view = view

    def do_choose_rule(self, rule: str) -> None:
        require(rule in self.free_rules, "That rule cannot be changed here.")
        self.rule = rule

    def do_put_rule(self, rule: str, value: str | int) -> None:
        self.bench.change(self.bench.settings.with_rules({rule: value}), gesture=rule)

    def do_nudge_rule(self, rule: str, by: Literal[-1, 1]) -> None:
        require(rule in self.free_rules, "That rule cannot be changed here.")
        limits, value = self.free_rules[rule], self.bench.settings.house[rule]
        stride = 10 ** max(0, len(str(limits.high - limits.low)) - 3)
        self.do_put_rule(rule, min(limits.high, max(limits.low, value + by * stride)))

    def do_compare_with(self, these: bool) -> None:
        """The present rules, or else the designer's."""
        self.bench.adjust(before=self.bench.settings.rules if these else {})

    def do_download_rules(self, name: str = "") -> Download:
        return as_download(self.as_set(name.strip() or "My house rules"))

    def do_plot(self, measure: str) -> None:
        self.measure = measure[:100]

    def do_curve_csv(self) -> Download:
        require(self.rule, "Your teacher has fixed every rule.")
        swept = self._errand.look(SWEEPING, self._sweep(self.bench.settings)).result
        if swept is None or (curve := swept.whole) is None:
            raise Refusal("There is no curve to download yet.")
        worded = partial(wording.worded, game=self.board.game.name)
        rows = [[worded(c) if isinstance(c, str) else c for c in row] for row in curve.rows()]
        return Download(f"{self.board.game.name}-{self.rule}-curve.csv", write_csv(rows))

    def do_watch_side(self, before: bool) -> None:
        self.watches_before = before

    def do_watch_another(self, by: Literal[-1, 1]) -> None:
        self.number, self.step = (self.number + by) % self.bench.settings.games, 0

    def do_watch_from(self, step: int) -> None:
        self.step = max(0, step)

    def do_watch_on(self, by: Literal[-1, 1]) -> None:
        last = self._replay.last if self._replay else 0
        self.step = min(last, max(0, min(last, self.step) + by))

    def do_try_again(self) -> None:
        self._errand.retry()

    def do_new_game(self, place: int) -> None:
        self.practice.start(self.bench.settings, place)
        self.sees_table = False

    def do_see_table(self, table: bool) -> None:
        self.sees_table = table

    def do_play(self, at: str, by: str = "", **fields: object) -> None:
        self.practice.play(at, fields)

    def do_draft(self, at: str = "", by: str = "", **fields: object) -> None:
        self.practice.revise(fields)

    def as_set(self, name: str) -> HouseSet:
        return HouseSet.of(self.board.game, name, self.bench.settings.rules)

    def _sweep(self, proposal: Proposal) -> Sweep:
        """The rule's own value plays no part, so moving along a curve does not redraw it."""
        others = {name: value for name, value in proposal.rules.items() if name != self.rule}
        return Sweep(replace(proposal.side(proposal.rules), rules=others), self.rule)

    def _curve(self, proposal: Proposal) -> dict[str, object]:
        run = self._errand.look(SWEEPING, self._sweep(proposal))
        curve = run.result.whole if run.result else None
        return {"run": run, "curve": curve, "plot": curve and plot_of(curve, self.measure)}

    def _watched(self, proposal: Proposal) -> dict[str, object]:
        side = proposal.side(proposal.before if self.watches_before else proposal.rules)
        showing = Showing(side, self.number % proposal.games)
        run = self._errand.look(RECORDING, showing)
        if run.result and not (self._replay and self._replay.showing == showing):
            self._replay = Replay(self.board, showing, run.result)
        replay = self._replay if run.result else None
        step = min(self.step, replay.last) if replay else 0
        return {"run": run, "replay": replay, "step": step, "number": showing.number}

    def _played(self, proposal: Proposal) -> dict[str, object]:
        game = self.practice.game
        if game is None:
            return {"match": None}
        house = House.at(game.match.game, game.match.setup)
        return {"match": game.match, "house": house, "me": seat_in(game), "at": point_in(game)}
