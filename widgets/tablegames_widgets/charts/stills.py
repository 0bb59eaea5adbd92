"""Charts as SVG, for where no script runs. It draws as much of plotly as our figures use."""

import html
import math
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from markupsafe import Markup

from ..web import render
from ..web.wording import worded_html
from .colours import in_light_colours

_CHART = re.compile(r"""<tg-chart summary="([^"]*)" figure='([^']*)'></tg-chart>""")
MOST_TICKS = 6


@dataclass(frozen=True)
class Axis:
    """It lays the values from `low` to `high` along the pixels from `start` to `end`."""

    layout: Mapping[str, Any]
    low: float
    high: float
    start: int
    end: int

    @classmethod
    def of(cls, layout: Mapping[str, Any], values: Sequence[float], start: int, end: int) -> "Axis":
        low, high = layout.get("range") or (min(values), max(values))
        return cls(layout, low, high if high > low else low + 1, start, end)

    def at(self, value: float) -> float:
        along = (value - self.low) / (self.high - self.low)
        return round(self.start + along * (self.end - self.start), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        values = self.layout.get("tickvals") or self._round_values()
        suffix = self.layout.get("ticksuffix", "")
        words = self.layout.get("ticktext") or [f"{value:,.10g}{suffix}" for value in values]
        return list(zip(map(self.at, values), words, strict=True))

    def _round_values(self) -> list[float]:
        least = (self.high - self.low) / MOST_TICKS
        power = 10 ** math.floor(math.log10(least))
        step = self.layout.get("dtick") or min(
            each * power for each in (1, 2, 5, 10) if each * power >= least
        )
        return [n * step for n in range(math.ceil(self.low / step), int(self.high // step) + 1)]


def stilled(page: str, game: str = "") -> Markup:
    """The page, with a picture in place of each chart, in this game's wording."""
    return Markup(_CHART.sub(lambda chart: _picture(chart, game), page))


def pictures_in(page: str) -> Iterator[Markup]:
    return map(_picture, _CHART.finditer(page))


def _picture(chart: re.Match[str], game: str = "") -> Markup:
    """An image, as JupyterLab strips inline SVG from a notebook that somebody else ran."""
    summary, figure = map(html.unescape, chart.groups())
    drawing = worded_html(_drawing(msgspec.json.decode(figure)), game)
    data = b64encode(drawing.encode()).decode()
    return render("charts/still.html", summary=summary, data=data)


def _drawing(figure: Mapping[str, Any]) -> str:
    traces, layout = figure["data"], figure["layout"]
    xs, ys = ([value for trace in traces for value in trace[axis]] for axis in "xy")
    x, y = Axis.of(layout["xaxis"], xs, 72, 460), Axis.of(layout["yaxis"], ys, 236, 36)
    drawing = render("charts/still.svg", traces=traces, x=x, y=y, zip=zip)
    return in_light_colours(str(drawing))
