"""What a notebook borrows from the paced lesson of the same name, so that neither repeats it."""

from typing import Any

from markupsafe import Markup

from ..charts.stills import pictures_in
from ..labs import Bench
from ..web import render
from .answers import as_typed
from .lesson import Exercise, Hint, Prediction
from .plans import plan_named
from .steps.choose import Choose
from .steps.lab import Lab


def exercise(lesson: str, step_id: str) -> Exercise:
    """A step's check, for a notebook."""

    def check(answer: object) -> str:
        step = plan_named(lesson).step(step_id)
        verdict = step.judge_slowly(step.read(as_typed(answer)))
        if verdict.mood != "right":
            raise Hint(verdict.text)
        return verdict.text

    return check


def prediction(lesson: str, step_id: str, *choices: str) -> Prediction:
    """`choices` are what a pupil types for the step's own, in their order."""

    def find_out() -> tuple[str, str]:
        step = plan_named(lesson).step(step_id)
        assert isinstance(step, Choose)
        return dict(zip(step.hands, choices, strict=True))[step.key()], step.why

    return Prediction(choices, find_out)


def show_lab(lesson: str, step_id: str) -> None:
    """A step's lab, with a copy of its latest finished result for the saved notebook."""
    # The server reads the checks too, and has no use for widgets or IPython.
    from ..web.host import Host
    from ..web.saved_copy import SavedCopy

    step = plan_named(lesson).step(step_id)
    assert isinstance(step, Lab)
    bench = Bench(step.lab_kind, step.brief)
    host = Host(bench.kind.screen(bench))
    copy = SavedCopy(host, *_copy(bench, host.html))

    def renew(_change: object) -> None:
        if not bench.look().busy:
            copy.renew(*_copy(bench, host.html))

    host.observe(renew, "html")


def _copy(bench: Bench[Any, Any], page: str) -> tuple[Markup, str]:
    now = bench.look().now
    headline = now.summary.headline if now.summary else "Run this cell to open the lab."
    pictures = list(pictures_in(page))
    if now.summary and not pictures:
        pictures = [bench.kind.picture(now.settings, now.summary)]
    return render(
        "lessons/lab_copy.html", bench=bench, headline=headline, pictures=pictures
    ), headline
