"""A lesson with no class, as its address asks: taken alone, or previewed by the teacher."""

from collections.abc import Callable

from tablegames.engine import Refusal

from ... import site
from ...web import Screen
from ...web.host import Host
from ..plans import LessonPlan, plan_named
from .chooser import ChooserScreen
from .preview import PreviewScreen
from .solo import SoloScreen


def solo_lesson(name: str | None = None) -> Host:
    """One lesson, for a student by herself. With none named, the choice of them."""
    return _host(name, SoloScreen)


def preview_lesson(name: str | None = None) -> Host:
    """One lesson as a pupil has it, beside the teacher's notes and the answers."""
    step = site.asked_for("step") or ""
    return _host(name, lambda plan, name: PreviewScreen(plan, step, name=name))


def _host(name: str | None, screen: Callable[[LessonPlan, str], Screen]) -> Host:
    name = name or site.asked_for("name")
    try:
        return Host(screen(plan_named(name), name) if name else ChooserScreen())
    except Refusal as refusal:
        return Host(ChooserScreen(str(refusal)))
