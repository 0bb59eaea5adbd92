"""The projector of a class that has devices. It has no token, and so nothing to press."""

from collections.abc import Set

from ...web import Screen, render
from ..steps import Step
from ..taught import ClassLessons, Taught
from .projection import Projection


class ProjectorScreen(Screen):
    needs_token = False

    def __init__(self, lessons: ClassLessons) -> None:
        self.lessons = lessons
        self._following: Set[str] = frozenset()

    @property
    def topics(self) -> Set[str]:
        return {self.lessons.topic, self.lessons.classroom.topic, *self._following}

    def render(self) -> str:
        taught = self.lessons.current
        if taught is None:
            return ""
        projection, register = Projection(taught), self.lessons.classroom.register
        self._following = projection.topics
        joined = projection.joined
        if projection.has_large_code and not register.locked:
            return render(
                "lessons/projector/welcome.html",
                taught=taught,
                joined=len(joined),
                expected=len(register.pupils),
            )
        view = projection.view(projection.step)
        step, earlier = view.step, _revealed_by(taught, view.step)
        self._following = {*self._following, *view.topics}
        if step.reveals:
            self._following |= {taught.shown_topic(step.reveals)}
        return render(
            "lessons/projector/projected.html",
            taught=taught,
            step=step,
            revealed=view.revealed,
            earlier=earlier,
            picture=view.picture() if projection.shows_picture(step) else "",
            answered=view.answered,
            present=len({*joined, *view.answers}),
        )


def _revealed_by(taught: Taught, step: Step) -> Step | None:
    """A pupil who runs ahead is told at once, but the room only when the teacher says."""
    return (
        taught.step(step.reveals) if step.reveals and taught.shown(step.reveals).revealed else None
    )
