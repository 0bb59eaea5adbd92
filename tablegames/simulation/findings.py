"""What one side of a playtest shows, and how surely."""

import numpy as np

from tablegames.engine import AnyGame, Value, seat_ids

from .certainty import Verdict, against_luck, average, bar
from .gauges import SKILL, SKILL_BY_LUCK, Gauge, Topic, gauges
from .playtest import Played, Side
from .results import Result
from .words import report_text

SIDES = 2
"""A comparison asks of both whether they are fair, so each has half the risk. Likewise skill."""

Row = tuple[str | float, ...]


class Estimate(Value):
    """An average over `runs` games, with its 95% interval."""

    value: float
    low: float
    high: float
    runs: int
    title: str
    share: bool
    topic: Topic


class Report(Result, Value):
    side: Side
    count: int
    measures: dict[str, Estimate]
    fair_share: float | None = None
    """How often each seat would win if none were better."""
    favoured: tuple[str, ...] = ()
    """The measures of the seats that win more than that, beyond luck."""
    hindered: tuple[str, ...] = ()
    skill: Verdict | None = None
    """How the best bot does against random ones, beside `skill_share`."""
    skill_share: float | None = None
    """How often it would win by luck alone."""

    @property
    def progress(self) -> float:
        return self.count / self.side.games

    def about(self, topic: Topic) -> dict[str, Estimate]:
        return {name: each for name, each in self.measures.items() if each.topic == topic}

    def __repr__(self) -> str:
        return report_text(self)

    def rows(self) -> list[Row]:
        return [
            ("measure", "title", "value", "low", "high", "games"),
            *((name, m.title, m.value, m.low, m.high, m.runs) for name, m in self.measures.items()),
        ]


def report(game: AnyGame, played: Played) -> Report:
    shown = [g for g in gauges(game, seat_ids(played.side.players)) if g.topic != "luck"]
    measures = {gauge.name: _estimate(gauge, played) for gauge in shown}
    seats = [gauge.name for gauge in shown if gauge.topic == "seats"]
    fairness = _fairness(played, seats) if seats else (None, (), ())
    skill = _skill(played) if SKILL_BY_LUCK in played.names else (None, None)
    return Report(played.side, played.count, measures, *fairness, *skill)


def _estimate(gauge: Gauge, played: Played) -> Estimate:
    figures = played.column(gauge.name)
    figures = figures[~np.isnan(figures)]
    value, low, high = average(figures, share=gauge.share)
    return Estimate(value, low, high, len(figures), gauge.title, gauge.share, gauge.topic)


def _fairness(played: Played, seats: list[str]) -> tuple[float, tuple[str, ...], tuple[str, ...]]:
    by_luck = np.mean([played.column(seat) for seat in seats], axis=0)
    needed = bar(played.count, SIDES * len(seats), finished=played.progress == 1)
    verdicts = {seat: against_luck(played.column(seat), by_luck, needed) for seat in seats}
    favoured = tuple(seat for seat in seats if verdicts[seat] == "up")
    return float(by_luck.mean()), favoured, tuple(s for s in seats if verdicts[s] == "down")


def _skill(played: Played) -> tuple[Verdict, float]:
    tested = ~np.isnan(played.column(SKILL_BY_LUCK))
    won, by_luck = played.column(SKILL)[tested], played.column(SKILL_BY_LUCK)[tested]
    needed = bar(len(won), SIDES, finished=played.progress == 1)
    return against_luck(won, by_luck, needed), float(by_luck.mean())
