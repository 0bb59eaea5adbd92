"""The teacher's own lessons, in the store, and any lesson by its name."""

from typing import Literal

from tablegames.engine import Refusal, Value
from tablegames.storage.shelf import Shelf

from ... import site
from ..steps import AnyStep
from .plan import LessonPlan
from .shipped import shipped

KIND = "lesson"
TOPIC = "lessons"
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


class OwnLessons(Shelf[OwnLesson]):
    kind, shape, topic = KIND, OwnLesson, TOPIC
    most, plural = 500, "lessons of your own"


def own_shelf() -> OwnLessons:
    return OwnLessons(site.store())


def own_lesson(name: str) -> OwnLesson:
    lesson = site.store().get(KIND, name, OwnLesson)
    if lesson is None:
        raise Refusal(NO_SUCH_LESSON)
    return lesson


def own_lessons() -> dict[str, OwnLesson]:
    return own_shelf().all()


def plan_named(name: str) -> LessonPlan:
    return shipped().get(name) or own_lesson(name).plan


def all_plans() -> dict[str, LessonPlan]:
    return {name: lesson.plan for name, lesson in own_lessons().items()} | shipped()
