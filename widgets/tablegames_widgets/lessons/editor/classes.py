"""A class is taught its own copy of a lesson, so an edit reaches it only when she says."""

from collections.abc import Iterator
from contextlib import suppress

from tablegames.classroom import Classroom
from tablegames.engine import Refusal

from ... import site
from ..plans.own import own_lesson, own_lessons
from ..taught import ClassLessons, Taught
from . import shelf


def doing(name: str) -> Iterator[tuple[Classroom, Taught]]:
    """The classes whose present lesson is this one, or the one that it is a copy of."""
    names = {name, own_lesson(name).origin} - {""}
    for classroom in site.classrooms().all():
        with suppress(Refusal):  # One that cannot be read is for its own page to report.
            taught = ClassLessons(classroom).current
            if taught and taught.source in names and taught.plan:
                yield classroom, taught


def update(class_id: str, name: str) -> None:
    with site.store().transaction():
        for classroom, taught in doing(name):
            if classroom.id == class_id:
                taught.edit(own_lesson(name).plan)
                taught.source = name
                return
    raise Refusal("That class has gone on to another lesson.")


def own_copy(classroom: Classroom) -> str:
    """The name of her lesson that a class is doing. If it is not one of hers, it is copied."""
    with site.store().transaction():
        taught = ClassLessons(classroom).current
        if taught is None:
            raise Refusal("That class has not begun a lesson.")
        if taught.source not in own_lessons():
            taught.source = shelf.add_copy(taught.plan, taught.source)
        return taught.source
