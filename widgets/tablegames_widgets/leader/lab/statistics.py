"""The three charts of many runs."""

from typing import NamedTuple

from markupsafe import Markup

from tablegames.leader import COLOURS, moments
from tablegames.leader.simulator.interactions import MAX_STIMULATION
from tablegames.simulation.shares import interval, per_cent

from ...charts import Chart, Part, axes, line
from ...web.templates import plural
from ..figures import (
    PINNED,
    SIDES,
    Grouping,
    endings,
    guide,
    on_one_scale,
    populations,
    share_curve,
)
from .outcome import POINTS, Outcome

VIRUS = "var(--cell-virus)"


class Charts(NamedTuple):
    run: int
    """The one that is drawn as lines."""
    legend: tuple[str, ...]
    over_time: list[Markup]
    """The pinned result's, if there is one, and then the present one's."""
    endings: Markup
    cards: Markup


def charts_of(now: Outcome, before: Outcome | None, grouping: Grouping, run: int) -> Charts:
    shown = [before, now] if before else [now]
    run %= min(len(each.paths) for each in shown)
    times = [moments(each.film.stimulation, POINTS) for each in shown]
    groups = [populations(each.paths, grouping, run, each.bands[grouping]) for each in shown]
    return Charts(
        run,
        COLOURS if grouping == "colours" else SIDES,
        [Markup(chart) for chart in on_one_scale(list(zip(times, groups, strict=True)))],
        Markup(endings(now.ends, before.ends if before else None)),
        Markup(_what_cards_do(now, before)),
    )


def _what_cards_do(now: Outcome, before: Outcome | None) -> Chart:
    data = [*(_curve(before, PINNED, "dot") if before else []), *_curve(now, VIRUS)]
    story = "; ".join(
        f"{plural(n, 'card')}, {per_cent(share.value)}" for n, share in now.curve.shares.items()
    )
    return Chart(
        f"The chance that the virus ends ahead: {story}.",
        data,
        axes(
            "Stimulation cards",
            "Virus ahead",
            {"range": [-0.7, MAX_STIMULATION + 0.7], "dtick": 2, "tickangle": 0},
            {"range": [-7, 107], "tickvals": [0, 50, 100], "ticksuffix": "%"},
            shapes=[guide("y", 50)],
        ),
    )


def _curve(result: Outcome, colour: str, dash: str = "solid") -> list[Part]:
    """The line, its 95% interval, and a ring at the level that the slider stands on."""
    shares = result.curve.shares
    readings = [
        f"{plural(level, 'card')}: {per_cent(share.value)}\n(probably {interval(share)})"
        for level, share in shares.items()
    ]
    ring = {"symbol": "circle-open", "size": 18, "color": colour, "line": {"width": 3}}
    here = line([result.film.stimulation], [100 * result.majority.value], colour)
    return [
        *share_curve(list(shares), list(shares.values()), readings, colour, dash),
        {**here, "mode": "markers", "marker": ring},
    ]
