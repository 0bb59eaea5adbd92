"""Charts of experiments, reruns and chaos. Before is always dotted, and after solid."""

from collections.abc import Sequence

import numpy as np

from tablegames.leader.experiments import Chaos, Experiment, Location, Rerun
from tablegames.leader.experiments.subject import Counts, Runs, Subject, sides

from ...charts import Chart, Part, axes, band, line, round_top
from .. import figures as shared

BEFORE = "var(--tg-soft)"
AFTER = "var(--tg-accent)"


def cells_over_time(result: Experiment) -> Chart:
    return shared.over_time([(result.runs.moments, result.runs.paths)])[0]


def endings(result: Experiment) -> Chart:
    return shared.endings(result.counts)


def lead(result: Rerun) -> Chart:
    """The antibodies' lead over time: the middle run, and 8 runs in 10."""
    trials = [("Before", result.before, BEFORE, "dot"), ("After", result.after, AFTER, "solid")]
    data: list[Part] = []
    ends, reach = [], 1.0
    for name, runs, colour, dash in trials if result.changes else trials[:1]:
        leads = _lead(runs.paths)
        low, middle, high = np.percentile(leads, [10, 50, 90], axis=0, method="nearest").tolist()
        data += [band(runs.moments, low, high, colour), _named(name, runs, middle, colour, dash)]
        ends.append(f"{name.lower()}, {middle[-1]:,}")
        reach = max(reach, -min(low), max(high))
    top = round_top(reach)
    return Chart(
        f"Antibody cells minus virus cells at the end of a typical run: {'; '.join(ends)}.",
        data,
        axes(
            result.original.clock,
            "Antibodies − virus",
            _clock(result.original, result.before.moments),
            {"range": [-top, top], "nticks": 5, "zeroline": True, "zerolinecolor": BEFORE},
            hovermode="x unified",
        ),
    )


def drift(result: Chaos) -> Chart:
    cell, seed = result.gap(result.extra_cell), result.gap(result.new_seed)
    return Chart(
        f"On average a run ends {cell[-1]:,.1f} cells from its original with one extra cell, "
        f"and {seed[-1]:,.1f} with a new seed.",
        [
            _named("New seed", result.original, np.round(seed, 1).tolist(), BEFORE, "dot"),
            _named("Extra cell", result.original, np.round(cell, 1).tolist(), AFTER, "solid"),
        ],
        axes(
            result.subject.clock,
            "Cells different",
            _clock(result.subject, result.original.moments),
            {"range": [0, round_top(max(cell + seed))], "nticks": 5},
            hovermode="x unified",
        ),
    )


def spreads(result: Chaos) -> Chart:
    """All the endings, whichever run they came from: if the odds are alike, so are the lines."""
    finals = {name: _lead(runs.paths)[:, -1] for name, runs in result.trials.items()}
    pooled = np.concatenate(list(finals.values()))
    width = int(np.ptp(pooled)) // 20 + 1  # Whole cells, or some bins would hold more values.
    edges = np.arange(pooled.min() - width - 0.5, pooled.max() + 2 * width, width)
    middles = (edges[:-1] + width / 2).tolist()
    looks = [("var(--tg-edge)", 7, "solid"), (AFTER, 3, "solid"), ("var(--tg-ink)", 3, "dot")]
    data = []
    for (name, ends), look in zip(finals.items(), looks, strict=True):
        heights = (np.histogram(ends, edges)[0] * 100 / len(ends)).round(1).tolist()
        faint = {"opacity": 0.5} if name == "Original" else {}
        data.append({**line(middles, heights, *look), "name": name, "hoverinfo": "name+y", **faint})
    story = "; ".join(f"{name.lower()}, {ends.mean():,.1f}" for name, ends in finals.items())
    return Chart(
        f"Antibody cells minus virus cells at the end, on average: {story}.",
        data,
        axes(
            "Antibodies − virus, at the end",
            "Runs",
            {"nticks": 6, "tickangle": 0},
            {"rangemode": "tozero", "ticksuffix": "%", "nticks": 5},
            hovermode="x unified",
        ),
    )


def _lead(paths: Counts) -> Counts:
    totals = sides(paths).reshape(*paths.shape[:2], -1, 2).sum(axis=2)
    ahead: Counts = totals[..., 1] - totals[..., 0]
    return ahead


def _named(name: str, runs: Runs, y: Sequence[float], colour: str, dash: str) -> Part:
    return {**line(runs.moments, y, colour, dash=dash), "name": name, "hoverinfo": "name+y"}


def _clock(subject: Subject, moments: Sequence[int]) -> Part:
    ticks = {"nticks": 5} if isinstance(subject, Location) else {"tickvals": list(moments)}
    return {"tickangle": 0, "hoverformat": ",", **ticks}
