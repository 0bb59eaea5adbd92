"""A comparison, a sweep or one side of a playtest, of any game."""

import math
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from tablegames.simulation import words
from tablegames.simulation.certainty import Change
from tablegames.simulation.comparison import Comparison
from tablegames.simulation.curve import Curve
from tablegames.simulation.findings import Estimate, Report
from tablegames.simulation.playtest import Side
from tablegames.simulation.shares import span

from ..charts import Chart, Part, axes, band, line, round_top
from ..charts.bars import whiskers
from ..web import render

BEFORE = "var(--tg-soft)"
AFTER = "var(--tg-accent)"
COLUMNS = 3


def report(result: Report) -> Markup:
    return _drawn("report", result)


def comparison(result: Comparison) -> Markup:
    return _drawn("comparison", result)


def curve(result: Curve) -> Markup:
    charts = {each.title: _along(result, name) for name, each in _measures(result).items()}
    return _drawn("curve", result, charts=charts, side=side_of(result))


def _drawn(kind: str, result: object, **more: object) -> Markup:
    return render(f"notebook/{kind}.html", result=result, words=words, moved=_moved, **more)


def side_of(result: Curve) -> Side:
    return next(iter(result.points.values())).side


def _moved(change: Change, measure: Estimate) -> str:
    """Its interval. A share moves by points."""
    if math.isinf(change.high):
        return "too few games"
    scale, places = (100, 0) if measure.share else (1, 1 if measure.value >= 10 else 2)
    ends = span(scale * change.low, scale * change.high, places)
    return f"{ends} points" if measure.share else ends


def report_chart(result: Report) -> Chart:
    return _side_by_side({"These rules": (result, AFTER)})


def comparison_chart(result: Comparison) -> Chart:
    return _side_by_side({"Before": (result.before, BEFORE), "After": (result.after, AFTER)})


def curve_chart(result: Curve) -> Chart:
    return _panels({each.title: _along(result, name) for name, each in _measures(result).items()})


def _side_by_side(sides: Mapping[str, tuple[Report, str]]) -> Chart:
    reports, colours = zip(*sides.values(), strict=True)
    charts = {}
    for name, measure in reports[-1].measures.items():
        estimates = [_scaled(each.measures[name]) for each in reports]
        bars = {
            "type": "bar",
            "x": list(sides),
            "y": [value for value, _, _ in estimates],
            "error_y": whiskers(estimates),
            "marker": {"color": colours, "opacity": 0.6},
            "hoverinfo": "x+y",
        }
        charts[measure.title] = Chart("", [bars], axes("", "", {}, _upwards(measure, estimates)))
    return _panels(charts)


def _measures(result: Curve) -> dict[str, Estimate]:
    return next(iter(result.points.values())).measures


def _along(result: Curve, name: str) -> Chart:
    x, measure = list(result.points), _measures(result)[name]
    estimates = [_scaled(point.measures[name]) for point in result.points.values()]
    value, low, high = map(list, zip(*estimates, strict=True))
    readings = (f"{words.amount(p.measures[name])} at {at}" for at, p in result.points.items())
    dots = {"mode": "lines+markers", "marker": {"size": 7}, "hoverinfo": "x+y"}
    room = (x[-1] - x[0]) / 25 or 1
    across = {"range": [x[0] - room, x[-1] + room], **({"tickvals": x} if len(x) <= 8 else {})}
    return Chart(
        f"{measure.title}: {'; '.join(readings)}.",
        [band(x, low, high, AFTER), {**line(x, value, AFTER), **dots}],
        axes(result.about.title, "", across, _upwards(measure, estimates)),
    )


def _scaled(measure: Estimate) -> tuple[float, float, float]:
    """An interval is endless after very few games, and is then not drawn."""
    ends = (end if math.isfinite(end) else measure.value for end in (measure.low, measure.high))
    value, low, high = ((100 if measure.share else 1) * each for each in (measure.value, *ends))
    return value, low, high


def _upwards(measure: Estimate, estimates: Sequence[tuple[float, float, float]]) -> Part:
    lowest, top = min(low for _, low, _ in estimates), round_top(max(e[2] for e in estimates))
    bottom = -round_top(-lowest) if lowest < 0 else 0
    if measure.share:
        return {"range": [0, min(top, 104)], "ticksuffix": "%"}
    return {"range": [bottom, top]}


def _panels(charts: Mapping[str, Chart]) -> Chart:
    """One figure with a panel for each measure, since each has its own unit."""
    columns = min(COLUMNS, len(charts))
    rows = math.ceil(len(charts) / columns)
    data: list[Part] = []
    titles: list[Part] = []
    layout: dict[str, object] = {
        "grid": {
            "rows": rows,
            "columns": columns,
            "pattern": "independent",
            "xgap": 0.3,
            "ygap": 0.4,
        },
        "height": (350 if rows == 1 else 100 + 200 * rows),
    }
    for number, (title, chart) in enumerate(charts.items(), 1):
        n = "" if number == 1 else str(number)
        data += [{**trace, "xaxis": f"x{n}", "yaxis": f"y{n}"} for trace in chart.data]
        layout |= {f"xaxis{n}": chart.layout["xaxis"], f"yaxis{n}": chart.layout["yaxis"]}
        above = {"xref": f"x{n} domain", "yref": f"y{n} domain", "x": 0.5, "y": 1}
        titles.append({"text": title, "showarrow": False, "yanchor": "bottom", **above})
    return Chart("", data, layout | {"annotations": titles})
