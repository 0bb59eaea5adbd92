"""A device in a class, which follows whichever lesson the class is on."""

from collections.abc import Mapping, Set

from tablegames.engine import Refusal

from ...web import Screen, render
from ...web.screen import Reply
from ..taught import ClassLessons
from .sitting_screen import SittingScreen


class PupilScreen(Screen):
    def __init__(self, lessons: ClassLessons, pupil_id: str) -> None:
        self.lessons = lessons
        self.pupil_id = pupil_id
        # Its own pupil first, whose outbox then outlasts pairing up and splitting up.
        party = lessons.classroom.party_of(pupil_id).ids
        self._pupils = tuple(dict.fromkeys((pupil_id, *party)))
        self._inner: SittingScreen | None = None

    @property
    def topics(self) -> Set[str]:
        return {self.lessons.topic, *(self._inner.topics if self._inner else ())}

    def render(self) -> str:
        inner, name = self._current(), self.lessons.classroom.called(self.pupil_id)
        if inner is None:
            return render("lessons/pupil/not_begun.html", name=name)
        head = render("lessons/pupil/device_head.html", name=name, plan=inner.taught.plan)
        return inner.draw(head, render("lessons/pupil/device_parting.html"))

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        inner = self._current()
        if inner is None:
            raise Refusal("The lesson has not begun yet.")
        return inner.act(action, fields)

    def _current(self) -> SittingScreen | None:
        taught = self.lessons.current
        if taught is not (self._inner and self._inner.taught):
            self._inner = SittingScreen(taught.sitting(self._pupils)) if taught else None
        return self._inner
