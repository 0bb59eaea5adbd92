"""Pieces of plotly figures, as plain dicts: plotly's own classes are too slow for a slider."""

import html
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

Part = Mapping[str, object]
"""A trace, a layout, or any piece of one."""

Numbers = Sequence[float]

_ROUND = (1, 1.2, 1.6, 2.2, 3.2, 4.4, 6.4, 8.4, 10)


@dataclass(frozen=True)
class Chart:
    """A figure, and what it shows in words. In a template, `{{ chart }}` draws it."""

    summary: str
    data: Sequence[Part]
    layout: Part

    @property
    def figure(self) -> Part:
        return {"data": self.data, "layout": self.layout}

    def __html__(self) -> str:
        # Single quotes round the JSON save escaping its many double ones.
        figure = html.escape(msgspec.json.encode(self.figure).decode(), quote=False)
        figure = figure.replace("'", "&#39;")
        return f"<tg-chart summary=\"{html.escape(self.summary)}\" figure='{figure}'></tg-chart>"


def axes(x_title: str, y_title: str, x: Part, y: Part, **layout: object) -> Part:
    """A layout with fixed margins, so that the plot stays still while its numbers change."""
    return {
        "margin": {"l": 66, "r": 14, "t": 10, "b": 46},
        "xaxis": {"title": {"text": x_title, "standoff": 6}, **x},
        "yaxis": {"title": {"text": y_title, "standoff": 6}, **y},
        **layout,
    }


def line(x: Numbers, y: Numbers, colour: str, width: float = 3, dash: str = "solid") -> Part:
    """A line that ignores the pointer. Add to it with `{**line(...), ...}`."""
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": {"color": colour, "width": width, "dash": dash},
        "hoverinfo": "skip",
    }


def band(x: Numbers, low: Numbers, high: Numbers, colour: str, opacity: float = 0.2) -> Part:
    """The area between two lines."""
    return {
        **line([*x, *reversed(x)], [*low, *reversed(high)], colour, width=0),
        "fill": "toself",
        "fillcolor": colour,
        "opacity": opacity,
    }


def round_top(highest: float) -> float:
    """One of a few heights above the highest, so that an axis seldom jumps as a slider moves."""
    highest = max(highest * 1.04, 1)
    power = 10 ** math.floor(math.log10(highest))
    return round(float(next(s * power for s in _ROUND if s * power >= highest)), 1)
