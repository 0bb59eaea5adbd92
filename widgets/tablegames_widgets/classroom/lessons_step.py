"""Choosing a lesson for a class, and a class for a lesson."""

from contextlib import suppress
from dataclasses import dataclass

from tablegames.classroom import Classroom
from tablegames.engine import Refusal

from ..lessons.plans import all_plans, plan_named
from ..lessons.taught import ClassLessons
from ..web import render
from .step import Step


@dataclass(frozen=True)
class Begun:
    number: int
    title: str
    began: float
    source: str


def lessons_begun(classroom: Classroom) -> list[Begun]:
    """The latest first. One that cannot be read hides no other."""
    begun = []
    with suppress(Refusal):
        for number, taught in ClassLessons(classroom).all().items():
            with suppress(Refusal):
                begun.append(Begun(number, taught.plan.title, taught.began, taught.source))
    return begun[::-1]


def start_lesson(classroom: Classroom, name: str) -> None:
    plan = plan_named(name)
    with classroom.store.transaction():
        ClassLessons(classroom).start(plan).source = name


class LessonsStep(Step):
    def render(self) -> str:
        return render(
            "classroom/lessons.html", begun=lessons_begun(self.classroom), plans=all_plans()
        )
