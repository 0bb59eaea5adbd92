"""The teacher's own lessons, in the store, and any lesson by its name."""

from contextlib import suppress
from typing import Literal

from tablegames.engine import Refusal, Value
from tablegames.storage.store import Unreadable

from ... import site
from ..steps import AnyStep
from .plan import LessonPlan
from .shipped import shipped

KIND = "lesson"
TOPIC = "lessons"
"""It changes with any of them."""
NO_SUCH_LESSON = "That lesson is not on this server. It may have been deleted."


class Removed(Value):
    """A step that can be put back."""

    step: AnyStep
    after: tuple[str, ...]
    """The ids of the steps that came before it."""
    revealed_by: tuple[str, ...] = ()


class OwnLesson(Value, kw_only=True):
    version: Literal[1] = 1
    plan: LessonPlan
    changed: float
    origin: str = ""
    """The name of the lesson that it is a copy of."""
    removed: tuple[Removed, ...] = ()


def own_lesson(name: str) -> OwnLesson:
    lesson = site.store().get(KIND, name, OwnLesson)
    if lesson is None:
        raise Refusal(NO_SUCH_LESSON)
    return lesson


def own_lessons() -> dict[str, OwnLesson]:
    """The one changed last comes first. One that cannot be read hides no other."""
    lessons = {}
    for name in site.store().keys(KIND):
        with suppress(Unreadable):
            lessons[name] = own_lesson(name)
    return lessons


def plan_named(name: str) -> LessonPlan:
    return shipped().get(name) or own_lesson(name).plan


def all_plans() -> dict[str, LessonPlan]:
    return {name: lesson.plan for name, lesson in own_lessons().items()} | shipped()
