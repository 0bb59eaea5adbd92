"""The teacher's look at one pupil's work on one step. It leaves no trace on their device."""

from collections.abc import Set

from markupsafe import Markup

from ...web import render
from ..taught import Sitting, Taught
from .mark_book import labels, roll


class Look:
    def __init__(self, taught: Taught, pupil_id: str, step_id: str) -> None:
        self.taught = taught
        self.pupil_id = pupil_id
        self._sitting = taught.sitting(self._party(), watching=True)
        self.step_id = step_id or self._sitting.step.id
        """It stays as the pupil moves on, so that a comment goes with the step that it is about."""

    @property
    def topics(self) -> Set[str]:
        return self._sitting.topics | self.taught.slot((self.pupil_id,), self.step_id).topics

    def render(self) -> Markup:
        taught, sitting = self.taught, self._their_sitting()
        names, progress = roll(taught), taught.progress(self.pupil_id)
        pupils = list(names)
        place = pupils.index(self.pupil_id) if self.pupil_id in names else 0
        there = bool(progress.seen) and sitting.step.id == self.step_id
        return render(
            "lessons/teacher/look.html",
            pupil=self.pupil_id,
            party=sitting.pupils,
            names=taught.names(),
            before=pupils[place - 1] if len(pupils) > 1 else "",
            after=pupils[(place + 1) % len(pupils)] if len(pupils) > 1 else "",
            labels=labels(taught),
            states={step.id: taught.slot((self.pupil_id,), step.id).state for step in taught.steps},
            now_at=sitting.step.id if progress.seen else "",
            slot=taught.slot((self.pupil_id,), self.step_id),
            screen=sitting.render() if there else "",
            comments=progress.comments,
            picked=any(self.pupil_id in pick.by for pick in taught.shown(self.step_id).picks),
        )

    def _their_sitting(self) -> Sitting:
        if self._sitting.pupils != self._party():
            self._sitting = self.taught.sitting(self._party(), watching=True)
        return self._sitting

    def _party(self) -> tuple[str, ...]:
        classroom = self.taught.classroom
        if classroom and any(each.id == self.pupil_id for each in classroom.register.pupils):
            return tuple(classroom.party_of(self.pupil_id).ids)
        return (self.pupil_id,)
