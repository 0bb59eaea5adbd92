"""Results that draw themselves in a notebook, and a sweep that shows its progress there."""

import time
from contextlib import suppress

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from tablegames.leader.experiments import Result, Sweep, sweeping
from tablegames.leader.experiments.subject import Subject
from tablegames.leader.experiments.sweeps import Varied

from ...charts.stills import stilled
from ...web.host import Host
from ...web.saved_copy import SavedCopy
from ..findings.drawing import ResultScreen

PATIENCE_SECONDS = 0.7
SHEETS = ("leader/cells.css", "leader/findings/findings.css")


def draw_results_in_notebooks() -> None:
    shell = get_ipython()
    if shell and shell.display_formatter and hasattr(shell, "kernel"):  # Not in a terminal.
        shell.display_formatter.ipython_display_formatter.for_type(Result, _show)


def sweep(subject: Subject, varied: Varied, *, runs: int = 1000, seed: int = 1) -> Sweep:
    """`sweep(duel, {"black": range(0, 101, 10)})`. Name two things for a heat map.

    A long sweep shows its progress. Stop the kernel's work (■) to keep the points so far.
    """
    steps = sweeping(subject, varied, runs=runs, seed=seed)
    so_far, began, bar = next(steps), time.monotonic(), None
    with suppress(KeyboardInterrupt):
        for so_far in steps:
            if bar:
                bar.value = so_far.progress
            elif time.monotonic() - began > PATIENCE_SECONDS and hasattr(get_ipython(), "kernel"):
                bar = ipywidgets.FloatProgress(so_far.progress, max=1, description="Sweeping")
                display(bar)  # type: ignore[no-untyped-call]
    if bar:
        bar.layout.display = "none"
    return so_far


def _show(result: Result) -> None:
    host = Host(ResultScreen(result))
    SavedCopy(host, stilled(host.html), repr(result), *SHEETS)
