"""A chart as plotly's own `Figure`, which knows neither our theme nor that its text is plain."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any

import plotly.graph_objects as go

from .colours import in_light_colours
from .figures import Chart

_SPACED = re.compile(r"rgb\((\d+) (\d+) (\d+)(?: / ([\d.]+))?\)")


def as_figure(chart: Chart, worded: Callable[[str], str]) -> Any:
    def plain(value: Any, key: str = "") -> Any:
        if isinstance(value, Mapping):
            return {name: plain(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple | range):
            return [plain(item, key) for item in value]
        if not isinstance(value, str) or key == "hovertemplate":
            return value
        if key.endswith("color"):
            return _SPACED.sub(_with_commas, in_light_colours(value))
        return html.escape(worded(value), quote=False).replace("\n", "<br>")

    data = [{"showlegend": "name" in trace, **plain(trace)} for trace in chart.data]
    layout = plain(chart.layout)
    margin = {"t": 60 if "title" in layout else 40, "b": 50, "r": 30, "pad": 4}
    return go.Figure(data, {"template": "plotly_white", **layout, "margin": margin})


def _with_commas(colour: re.Match[str]) -> str:
    return "rgba({}, {}, {}, {})".format(*colour.groups("1"))
