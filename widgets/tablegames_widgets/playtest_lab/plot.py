"""Where one measure's curve lies on the page. Heights run from 0 to 1."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..labs.kind import round_up
from .questions import in_figures

if TYPE_CHECKING:
    from tablegames.simulation.curve import Curve


@dataclass(frozen=True)
class Point:
    value: int
    words: str = ""
    """Its figure. It has none if the game cannot be played with that value."""
    low: float = 0
    at: float = 0
    high: float = 0


@dataclass(frozen=True)
class Plot:
    measure: str
    titles: dict[str, str]
    """Of every measure that could be plotted."""
    top: str
    points: list[Point]
    games: int
    """At the point that has the fewest."""


def plot_of(curve: "Curve", measure: str) -> Plot:
    reports = curve.points
    titles = {n: each.title for report in reports.values() for n, each in report.measures.items()}
    measure = measure if measure in titles else next(iter(titles))
    found = {v: each.measures[measure] for v, each in reports.items() if measure in each.measures}
    share = all(each.share for each in found.values())
    top = round_up(1.1 * max(each.value for each in found.values()))
    top = min(1, top) if share else top

    def point(value: int) -> Point:
        if (it := found.get(value)) is None:
            return Point(value)
        heights = (round(min(1, max(0, end / top)), 3) for end in (it.low, it.value, it.high))
        return Point(value, in_figures(it.value, share), *heights)

    points = [point(value) for value in sorted({*reports, *curve.refused})]
    games = min(report.count for report in reports.values())
    return Plot(measure, titles, in_figures(top, share), points, games)
