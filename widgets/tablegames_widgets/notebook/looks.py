"""How each kind of result looks: its HTML, and its chart."""

from collections.abc import Callable
from typing import Any, NamedTuple

from markupsafe import Markup

from tablegames.dubious.balance import Playtest
from tablegames.leader import Summary
from tablegames.leader.experiments import Chaos, Experiment, Rerun, Sweep
from tablegames.simulation.comparison import Comparison
from tablegames.simulation.curve import Curve
from tablegames.simulation.findings import Report
from tablegames.simulation.holder_wins import HolderWins
from tablegames.simulation.results import Result
from tablegames.simulation.tournament import Standings
from tablegames.surgeon import Odds
from tablegames.ward.odds import PoolSizes

from ..auction import experiment as auction
from ..charts import Chart
from ..charts.bars import Bars
from ..charts.standings import standings_chart
from ..dubious.playtest import screen as card_playtest
from ..leader.findings import figures, sweep_figures
from ..leader.findings.drawing import draw
from ..leader.lab.result import Result as LabResult
from ..web import render
from . import as_bars, playtests


class Look(NamedTuple):
    body: Callable[[Any], Markup]
    chart: Callable[[Any], Chart]
    game: Callable[[Any], str]
    """The one whose school wording applies, if any."""


def look_of(result: Result) -> Look:
    return next(LOOKS[kind] for kind in type(result).__mro__ if kind in LOOKS)


def _of(game: str) -> Callable[[Any], str]:
    return lambda result: game


def _bars(bars: Callable[[Any], Bars], game: str = "") -> Look:
    return Look(
        lambda result: render("charts/bars.html", chart=bars(result)),
        lambda result: bars(result).chart(),
        _of(game),
    )


LOOKS: dict[type[Result], Look] = {
    Report: Look(playtests.report, playtests.report_chart, lambda r: r.side.game),
    Comparison: Look(playtests.comparison, playtests.comparison_chart, lambda r: r.after.side.game),
    Curve: Look(playtests.curve, playtests.curve_chart, lambda r: playtests.side_of(r).game),
    Standings: Look(
        lambda result: render("notebook/standings.html", chart=standings_chart(result)),
        lambda result: as_bars.standings(result).chart(),
        _of(""),
    ),
    Playtest: Look(
        lambda result: card_playtest.draw(result, alone=True),
        lambda result: as_bars.playtest(result).chart(),
        _of("dubious"),
    ),
    Experiment: Look(draw, figures.cells_over_time, _of("leader")),
    Rerun: Look(draw, figures.lead, _of("leader")),
    Chaos: Look(draw, figures.drift, _of("leader")),
    Sweep: Look(draw, sweep_figures.chart, _of("leader")),
    LabResult: Look(
        lambda result: draw(result.experiment),
        lambda result: figures.cells_over_time(result.experiment),
        _of("leader"),
    ),
    Summary: _bars(as_bars.summary, "leader"),
    Odds: _bars(as_bars.patient_odds, "surgeon"),
    PoolSizes: _bars(as_bars.pool_sizes, "ward"),
    HolderWins: _bars(auction.holder_bars),
    auction.Experiment: _bars(auction.Experiment.bars),
    Bars: _bars(lambda bars: bars),
}
