"""Adding to the teacher's own lessons, changing them and deleting them."""

import secrets
import time
from collections.abc import Callable, Container

import msgspec
from msgspec.structs import replace

from tablegames.classroom.zip_files import file_name
from tablegames.engine import require
from tablegames.storage.shelf import free_title

from ... import site
from ...web import Download
from ..plans import LessonPlan, check_plan, write_plan
from ..plans.files import MAX_BYTES
from ..plans.own import OwnLesson, all_plans, own_lesson, own_lessons, own_shelf
from .glimpse import Glimpse

MAX_PLAN_BYTES = MAX_BYTES * 9 // 10
"""So that its download can always be uploaded."""
TITLE_STEM = 180
"""As much of a title as leaves room for what tells it from another."""


def add(plan: LessonPlan, origin: str = "") -> str:
    """Always beside the others, never in place of one. Returns its name."""
    name = f"own-{secrets.token_hex(6)}"
    with site.store().transaction():
        title = _unused(plan.title, {each.title for each in all_plans().values()})
        keep(name, OwnLesson(plan=replace(plan, title=title), changed=time.time(), origin=origin))
    return name


def add_copy(plan: LessonPlan, origin: str) -> str:
    stem = plan.title.partition(" (my copy)")[0][:TITLE_STEM]
    return add(replace(plan, title=f"{stem} (my copy)"), origin)


def same_as(plan: LessonPlan) -> str | None:
    """The name of one that `add` made from this plan, and that has not been changed since."""
    for name, lesson in own_lessons().items():
        title = lesson.plan.title
        numbered = title.startswith(f"{plan.title[:TITLE_STEM]} (")
        if (numbered or title == plan.title) and lesson.plan == replace(plan, title=title):
            return name
    return None


def change(name: str, edit: Callable[[OwnLesson], OwnLesson]) -> None:
    """The edit is made to the lesson as it now is, whatever another tab has done to it."""
    with site.store().transaction():
        before = own_lesson(name)
        if (after := edit(before)) != before:
            keep(name, replace(after, changed=own_shelf().next_change(name)))


def keep(name: str, lesson: OwnLesson) -> None:
    require(
        len(msgspec.json.encode(lesson.plan)) <= MAX_PLAN_BYTES,
        f"A lesson can be at most {MAX_PLAN_BYTES / 1e6:g} MB. Take out a picture or two.",
    )
    check_plan(lesson.plan)
    own_shelf().put(name, lesson)


def delete(name: str) -> None:
    with site.store().transaction():
        own_shelf().remove(name)
        Glimpse(name).keeping.clear()


def download(plan: LessonPlan) -> Download:
    return Download(f"{file_name(plan.title, 'lesson')}.toml", write_plan(plan))


def _unused(title: str, taken: Container[str]) -> str:
    return free_title(title, title[:TITLE_STEM], lambda each: each not in taken)
