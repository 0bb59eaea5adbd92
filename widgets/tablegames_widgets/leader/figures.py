"""Charts of one location's runs, for the lab and the experiments. A pinned result is dotted."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablegames.leader import COLOURS
from tablegames.leader.experiments.subject import Counts, sides
from tablegames.simulation.shares import Share

from ..charts import Chart, Part, axes, band, line, round_top

Grouping = Literal["colours", "sides"]

SIDES = ("virus", "antibodies")
# The same shapes as in cells.css.
SYMBOLS = {
    "black": "star",
    "green": "triangle-up",
    "yellow": "diamond",
    "red": "circle",
    "white": "square",
    "blue": "hourglass",
    "virus": "hexagram",
    "antibodies": "hexagon",
}
LEVEL = "var(--tg-soft)"
PINNED = "var(--tg-ink)"
EDGE = "var(--cell-edge)"
OUTLINED = ("black", "white")  # Each theme would swallow one of them.
BARS_A_SIDE = 10


class Population(NamedTuple):
    """One colour or side over time: one run, and the band that holds the middle 80% of runs."""

    name: str
    one_run: list[int]
    low: list[int]
    high: list[int]


def middle(paths: Counts, grouping: Grouping) -> Counts:
    """The low edges of the bands, and the high ones, by colour or side and by moment."""
    in_order = np.sort(np.ascontiguousarray(_grouped(paths, grouping).T))
    tenth = len(paths) // 10
    return np.stack([in_order[..., tenth], in_order[..., -1 - tenth]])


def populations(
    paths: Counts, grouping: Grouping, run: int, bands: Counts | None = None
) -> list[Population]:
    """`bands` is their `middle`, for a caller who has it already: it takes milliseconds."""
    low, high = (middle(paths, grouping) if bands is None else bands).tolist()
    one_run = _grouped(paths[run], grouping).T.tolist()
    return list(map(Population, COLOURS if grouping == "colours" else SIDES, one_run, low, high))


def _grouped(counts: Counts, grouping: Grouping) -> Counts:
    return counts if grouping == "colours" else sides(counts)


def over_time(
    trials: Sequence[tuple[Sequence[int], Counts]], grouping: Grouping = "colours", run: int = 0
) -> list[Chart]:
    """A chart for each trial's moments and counts (by run, moment and colour), all on one scale."""
    return on_one_scale([(x, populations(paths, grouping, run)) for x, paths in trials])


def on_one_scale(trials: Sequence[tuple[Sequence[int], list[Population]]]) -> list[Chart]:
    top = round_top(max(max(p.high + p.one_run) for _, group in trials for p in group))
    return [_over_time(group, x, top) for x, group in trials]


def _over_time(group: list[Population], x: Sequence[int], top: float) -> Chart:
    present = [p for p in group if any(p.high + p.one_run)]
    data = [band(x, p.low, p.high, _wash(p.name), 0.17) for p in present]
    for p in present:
        if p.name in OUTLINED:
            data.append(line(x, p.one_run, EDGE, width=4.5))
        marker = {
            "symbol": SYMBOLS[p.name],
            "size": 11,
            "maxdisplayed": 3,
            "line": {"color": EDGE, "width": 1.2},
        }
        data.append(
            {
                **line(x, p.one_run, _colour(p.name)),
                "mode": "lines+markers",
                "marker": marker,
                "name": p.name,
                "hoverinfo": "name+y",
            }
        )
    story = ", ".join(f"{p.name} from {p.one_run[0]:,} to {p.one_run[-1]:,}" for p in present)
    return Chart(
        f"Cells over {x[-1]:,} meetings. In one run: {story or 'no cells at all'}.",
        data,
        axes(
            "Meetings",
            "Cells",
            {"range": [0, x[-1]], "hoverformat": ",", "nticks": 6, "tickangle": 0},
            {"range": [-top / 40, top], "nticks": 6},
            hovermode="x unified",
        ),
    )


def _spread(ends: Counts) -> NDArray[np.float64]:
    """Per cent of runs by the virus's share of the cells. The middle bar is for level runs."""
    virus, antibodies = sides(ends).T
    lead, total = virus - antibodies, np.maximum(virus + antibodies, 1)
    bars = np.sign(lead) * -(-abs(lead) * BARS_A_SIDE // total) + BARS_A_SIDE
    return np.bincount(bars, minlength=2 * BARS_A_SIDE + 1) * 100 / len(bars)


def endings(now: Counts, before: Counts | None = None) -> Chart:
    """From each run's final counts."""
    heights = _spread(now).round(2).tolist()
    step = 50 // BARS_A_SIDE
    shares = [f"{low}–{low + step}% virus" for low in range(0, 100, step)]
    shares.insert(BARS_A_SIDE, "level")
    x = list(range(len(heights)))
    data: list[Part] = [
        {
            "type": "bar",
            "x": x,
            "y": heights,
            "customdata": shares,
            "hovertemplate": "%{customdata}<br>%{y}% of runs<extra></extra>",
            "marker": {
                "color": [_colour("antibodies")] * BARS_A_SIDE
                + [LEVEL]
                + [_colour("virus")] * BARS_A_SIDE
            },
        }
    ]
    tallest = max(heights)
    if before is not None:
        pinned = _spread(before).round(2).tolist()
        edges = [bar + side for bar in x for side in (-0.5, 0.5)]
        data.append(line(edges, np.repeat(pinned, 2).tolist(), PINNED, dash="dot"))
        tallest = max(tallest, *pinned)
    commonest = heights.index(max(heights))
    return Chart(
        f"How the runs end. The commonest ending is {shares[commonest]}, "
        f"in {heights[commonest]:.0f}% of runs.",
        data,
        axes(
            "Virus’s share of the cells",
            "Runs",
            {
                "range": [-1, x[-1] + 1],
                "tickvals": [0, BARS_A_SIDE, x[-1]],
                "ticktext": ["none", "half", "all"],
            },
            {"range": [0, min(round_top(tallest), 104)], "ticksuffix": "%", "nticks": 5},
            bargap=0.12,
            shapes=[guide("x", BARS_A_SIDE)],
        ),
    )


def share_curve(
    x: Sequence[float], shares: Sequence[Share], readings: Sequence[str], colour: str, dash: str
) -> list[Part]:
    """Shares as per cent, inside the band of their 95% intervals. A solid line has dots."""
    value, low, high = (
        [round(100 * getattr(share, part), 2) for share in shares]
        for part in ("value", "low", "high")
    )
    dots = {"mode": "lines+markers", "marker": {"size": 7}} if dash == "solid" else {}
    hover = {"hoverinfo": "text", "hovertext": readings}
    return [
        band(x, low, high, colour, 0.25),
        {**line(x, value, colour, dash=dash), **dots, **hover},
    ]


def guide(axis: Literal["x", "y"], at: float) -> Part:
    """A thin line right across the chart, where the sides are level."""
    other = "y" if axis == "x" else "x"
    return {
        "type": "line",
        "layer": "below",
        f"{axis}0": at,
        f"{axis}1": at,
        f"{other}ref": "paper",
        f"{other}0": 0,
        f"{other}1": 1,
        "line": {"color": "var(--chart-axis)", "width": 1},
    }


def _colour(name: str) -> str:
    return f"var(--cell-{name})"


def _wash(name: str) -> str:
    return _colour(f"{name}-wash" if name in OUTLINED else name)
