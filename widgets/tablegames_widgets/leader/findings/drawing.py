"""Any result as HTML with charts."""

from markupsafe import Markup

from tablegames.leader import COLOURS
from tablegames.leader.experiments import Chaos, Experiment, GameRerun, Rerun, Result, Sweep

from ...web import render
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


def _kind(result: Result) -> str:
    return _KINDS[type(result)]
