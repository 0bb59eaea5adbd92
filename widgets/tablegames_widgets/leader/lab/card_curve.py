"""What the cards do: the virus's chance at each number of Stimulation cards."""

from tablegames.leader.simulator.interactions import MAX_STIMULATION
from tablegames.simulation.shares import interval, per_cent

from ...charts import Chart, Part, axes, line
from ...web.templates import plural
from ..figures import PINNED, guide, share_curve
from .outcome import Outcome

VIRUS = "var(--cell-virus)"


def card_curve(now: Outcome, before: Outcome | None) -> Chart:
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
