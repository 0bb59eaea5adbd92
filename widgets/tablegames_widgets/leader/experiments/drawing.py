"""Any result as HTML with charts, and as a download."""

from markupsafe import Markup

from tablegames.leader import COLOURS, GAME
from tablegames.leader.experiments import Chaos, Experiment, GameRerun, Rerun, Result, Sweep
from tablegames.sheets import write_csv

from ...web import Download, Screen, render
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


def draw(result: Result) -> Markup:
    """Its screen needs `do_csv`."""
    return render(
        f"leader/experiments/{_kind(result)}.html",
        result=result,
        figures=figures,
        sweep_figures=sweep_figures,
        stories=stories,
        colours=COLOURS,
    )


def csv_of(result: Result) -> Download:
    rows = (
        [worded(c, GAME.name) if isinstance(c, str) else c for c in row] for row in result.rows()
    )
    return Download(f"{_kind(result)}.csv", write_csv(rows))


class ResultScreen(Screen):
    def __init__(self, result: Result) -> None:
        self.result = result

    def render(self) -> str:
        return draw(self.result)

    def do_csv(self) -> Download:
        return csv_of(self.result)


def _kind(result: Result) -> str:
    return _KINDS[type(result)]
