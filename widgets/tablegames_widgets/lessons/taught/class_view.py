"""What a class made of one step, for its picture."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..steps import Step
from .records import Answer

if TYPE_CHECKING:
    from .taught import Taught


class ClassView:
    """For one drawing. `names` are the pupils' own, their aliases, or none."""

    def __init__(self, taught: "Taught", step: Step, names: Mapping[str, str]) -> None:
        self.taught = taught
        self.step = step
        self.names = names
        shown = taught.shown(step.id)
        self.revealed, self.picks, self.hands = shown.revealed, shown.picks, dict(shown.hands)

    @property
    def topics(self) -> Set[str]:
        taught, step = self.taught, self.step
        return {
            *taught.topics,
            taught.shown_topic(step.id),
            taught.papers.step_topic(step.id),
            *step.topics(taught),
        }

    @cached_property
    def answers(self) -> dict[str, Answer]:
        """Of those who are still in the class, and have sent one."""
        classroom, papers = self.taught.classroom, self.taught.papers
        if classroom is None:
            return {}
        classroom.refresh()
        every = {p.id: papers.answer(p.id, self.step.id) for p in classroom.register.pupils}
        return {pupil: answer for pupil, answer in every.items() if answer.tries}

    @property
    def answered(self) -> int:
        return len(self.answers)

    @cached_property
    def votes(self) -> Counter[str]:
        latest = (answer.tries[-1].value for answer in self.answers.values())
        return Counter(latest) + Counter(self.hands)

    def name(self, pupils: Iterable[str]) -> str:
        return " & ".join(sorted({self.names[each] for each in pupils if each in self.names}))

    def picture(self) -> Markup:
        return self.step.class_picture(self)
