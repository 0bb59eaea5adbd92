"""What the projector has on it: the teacher's choices, and what it does when she makes none."""

from collections.abc import Iterable, Set
from typing import Literal

from msgspec.structs import replace

from tablegames.classroom.aliases import aliases
from tablegames.engine import Value

from ..steps import Step
from ..taught import ClassView, Taught

DOCUMENT = "projector"
ARRIVALS = "aliases"


class Choices(Value, kw_only=True):
    version: Literal[1] = 1
    step: str = ""
    pace: tuple[str, ...] = ()
    """The pace at which she chose the step. Once she moves the class, the projector goes too."""
    pictures: tuple[tuple[str, bool], ...] = ()
    """The steps whose class picture she has shown or hidden."""
    names: bool = True
    large_code: bool | None = None


class Projection:
    def __init__(self, taught: Taught) -> None:
        self.taught = taught

    @property
    def topics(self) -> Set[str]:
        taught = self.taught
        own = {taught.keeping.topic(DOCUMENT), taught.papers.places_topic}
        return {*taught.topics, *own, taught.shown_topic(self.step.id)}

    @property
    def choices(self) -> Choices:
        return self.taught.keeping.get(DOCUMENT, Choices) or Choices()

    @property
    def chosen(self) -> Step | None:
        choices = self.choices
        steps = self.taught.steps if choices.pace == self._pace else ()
        return next((step for step in steps if step.id == choices.step), None)

    @property
    def step(self) -> Step:
        return self.chosen or self.followed

    @property
    def followed(self) -> Step:
        """The furthest that three quarters have reached, so that the quick spoil nothing."""
        steps = self.taught.open_steps
        places = sorted(self._places()) if len(steps) > 1 else []
        if not places:
            return steps[0]
        along = places[(len(places) - 1) // 4] - self.taught.plan.index(steps[0].id)
        return steps[min(max(along, 0), len(steps) - 1)]

    @property
    def joined(self) -> list[str]:
        classroom = self.taught.classroom
        if classroom is None:
            return []
        classroom.refresh()
        return [pupil.id for pupil in classroom.register.pupils if pupil.device]

    @property
    def has_large_code(self) -> bool:
        """Until the class is past its first step, or she has put something up."""
        if (chosen := self.choices.large_code) is not None:
            return chosen
        classroom, pace, first = self.taught.classroom, self.taught.pace, self.taught.plan.steps[0]
        if classroom is None or self.chosen or pace.aside or pace.timer:
            return False
        if pace.first not in ("", first.id) or self.taught.shown(first.id).revealed:
            return False
        most_are_out = 2 * len(self.joined) < len(classroom.register.pupils)
        return most_are_out or self.followed.id == first.id

    def shows_picture(self, step: Step) -> bool:
        """Unasked, only one that can neither sway an answer nor spoil a step for a straggler."""
        shown, said = self.taught.shown(step.id), dict(self.choices.pictures)
        if shown.revealed or shown.picks:
            return True
        harmless = step.hands is None and not step.out_of and not step.picture_spoils
        return said.get(step.id, harmless and self.taught.open_steps[0].id == step.id)

    def view(self, step: Step) -> ClassView:
        names = self.taught.names()
        if not self.choices.names:
            names = aliases(self._in_order_of_arrival(names), self.taught.keeping.root)
        return ClassView(self.taught, step, names)

    def show(self, step_id: str) -> None:
        """With no id, it follows the class."""
        with self.taught.keeping.transaction():
            self._choose(step=step_id and self.taught.step(step_id).id, pace=self._pace)
            if step_id and self.choices.large_code:
                self._choose(large_code=False)

    def show_picture(self, step_id: str, on: bool) -> None:
        with self.taught.keeping.transaction():
            pictures = dict(self.choices.pictures) | {self.taught.step(step_id).id: on}
            self._choose(pictures=tuple(pictures.items()))

    def show_names(self, on: bool) -> None:
        self._choose(names=on)

    def show_large_code(self, on: bool) -> None:
        self._choose(large_code=on)

    @property
    def _pace(self) -> tuple[str, ...]:
        pace = self.taught.pace
        return pace.first, pace.last, pace.aside

    def _in_order_of_arrival(self, pupils: Iterable[str]) -> tuple[str, ...]:
        """It is kept, since the register's own order changes when a pupil is removed."""
        keeping = self.taught.keeping
        kept = keeping.get(ARRIVALS, tuple[str, ...]) or ()
        if (order := tuple(dict.fromkeys((*kept, *pupils)))) != kept:
            keeping.put(ARRIVALS, order)
        return order

    def _places(self) -> list[int]:
        """How far along the plan each pupil with a device is."""
        numbers = {step_id: index for index, step_id in enumerate(self.taught.plan.ids)}
        return [numbers.get(self.taught.progress(pupil).step, 0) for pupil in self.joined]

    def _choose(self, **changes: object) -> None:
        with self.taught.keeping.transaction():
            self.taught.keeping.put(DOCUMENT, replace(self.choices, **changes))
