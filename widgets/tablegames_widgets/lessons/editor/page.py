"""One page, on which the list, the editor and the mending of a file take turns."""

from collections.abc import Callable

from tablegames.engine import Refusal

from ... import site
from ...web import Screen
from ..plans.own import own_lesson
from . import classes
from .editor_screen import EditorScreen
from .list_screen import SLOTS, ListScreen
from .mending import MendingScreen


def first_screen(asked_for: Callable[[str], str | None]) -> Screen:
    try:
        if name := asked_for("edit"):
            own_lesson(name)
            return EditorScreen(name, ListScreen, asked_for("step") or "")
        if class_id := asked_for("teaching"):
            return EditorScreen(classes.own_copy(site.classrooms().open(class_id)), ListScreen)
        if key := asked_for("mend"):
            return MendingScreen(key, ListScreen)
    except Refusal as refusal:
        return ListScreen(notice=str(refusal))
    minutes = next((slot for slot in SLOTS if str(slot) == asked_for("minutes")), 0)
    return ListScreen(asked_for("name") or "", subject=asked_for("subject") or "", minutes=minutes)
