"""A lesson with no class, as its address asks: taken alone, or previewed by the teacher."""

from ... import site
from ...web.host import Host
from ..plans.shipped import shipped
from .preview import PreviewScreen
from .shelf import ShelfScreen
from .solo import SoloScreen


def solo_lesson(name: str | None = None) -> Host:
    """One lesson, for a student by herself. With none named, the choice of them."""
    name = name or site.asked_for("name") or ""
    plan = shipped().get(name)
    return Host(SoloScreen(plan, name) if plan else _shelf(name))


def preview_lesson(name: str | None = None) -> Host:
    """One lesson as a pupil has it, beside the teacher's notes and the answers."""
    name = name or site.asked_for("name") or ""
    plan = shipped().get(name)
    step = site.asked_for("step") or ""
    return Host(PreviewScreen(plan, step, name=name) if plan else _shelf(name))


def _shelf(missing: str) -> ShelfScreen:
    return ShelfScreen(missing and f"There is no lesson called “{missing[:40]}” here.")
