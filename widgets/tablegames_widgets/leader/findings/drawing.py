"""Any result as HTML with charts, and as a download."""

from markupsafe import Markup

from tablegames.leader import COLOURS, GAME
from tablegames.leader.experiments import Chaos, Experiment, GameRerun, Rerun, Result, Sweep
from tablegames.leader.experiments.results import Row
from tablegames.sheets import write_csv

from ...web import Download, render
from ...web.wording import worded
from . import figures, sweep_figures
from .organs import stories

_KINDS = {
    Experiment: "experiment",
    Rerun: "rerun",
    GameRerun: "game_rerun",
    Chaos: "chaos",
    Sweep: "sweep",
}


def draw(result: Result, alone: bool = True) -> Markup:
    """In a lab it is not alone: the frame has the headline."""
    return render(
        f"leader/findings/{_kind(result)}.html",
        result=result,
        alone=alone,
        figures=figures,
        sweep_figures=sweep_figures,
        stories=stories,
        colours=COLOURS,
    )


def csv_of(result: Result) -> Download:
    """What it shows and what was changed, in sentences, and then its table."""
    about: list[Row] = [["" if n else "Result", line] for n, line in enumerate(result.findings())]
    rows = (
        [worded(c, GAME.name) if isinstance(c, str) else c for c in row]
        for row in [*about, [], *result.rows()]
    )
    return Download(f"{_kind(result)}.csv", write_csv(rows))


def _kind(result: Result) -> str:
    return _KINDS[type(result)]
