"""The numbers behind each chart, as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Literal

from tablegames.leader import COLOURS, interactions_for, moments
from tablegames.leader.experiments.subject import sides

from .. import figures
from .outcome import POINTS, Outcome

Row = Sequence[str | float]
Chart = Literal["dish", "over-time", "endings", "cards"]


def of_dish(outcome: Outcome) -> Iterator[Row]:
    if outcome.odds and outcome.odds.done:
        yield from (["Twins", outcome.odds.sentence(outcome.film)], [])
    yield from outcome.film.rows()


def over_time(outcome: Outcome, run: int) -> Iterator[Row]:
    paths = outcome.paths
    if not len(paths):
        return
    run %= len(paths)
    columns: dict[str, Sequence[int]] = {"meeting": moments(outcome.film.stimulation, POINTS)}
    for grouping in ("colours", "sides"):
        for each in figures.populations(paths, grouping, run):
            columns[f"{each.name} in run {run + 1}"] = each.one_run
            columns[f"{each.name}, foot of band"] = each.low
            columns[f"{each.name}, top of band"] = each.high
    yield list(columns)
    yield from zip(*columns.values(), strict=True)


def endings(outcome: Outcome) -> Iterator[Row]:
    yield ["run", *COLOURS, *figures.SIDES]
    both = zip(outcome.ends.tolist(), sides(outcome.ends).tolist(), strict=True)
    for run, (counts, totals) in enumerate(both, 1):
        yield [run, *counts, *totals]


def by_cards(outcome: Outcome) -> Iterator[Row]:
    yield ["cards", "meetings", "runs", "virus ahead", "share", "95% from", "95% to"]
    for cards, share in outcome.curve.shares.items():
        shares = (round(each, 4) for each in (share.value, share.low, share.high))
        yield [cards, interactions_for(cards), share.runs, share.hits, *shares]


def rows(chart: Chart, outcome: Outcome, run: int) -> Iterator[Row]:
    if chart == "over-time":
        return over_time(outcome, run)
    return {"dish": of_dish, "endings": endings, "cards": by_cards}[chart](outcome)
