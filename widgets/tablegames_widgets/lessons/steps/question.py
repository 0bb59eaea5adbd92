"""What the kinds share whose answer is one value, sent from a form."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

from tablegames.engine import Refusal

from ...web import Screen, render
from ..checks import named
from .step import Problem, Step

if TYPE_CHECKING:
    from ..taught import Slot

MAX_WORDS = 4_000
"""Characters, in one answer."""


class Question(Step):
    """The folder of its kind has the templates `form`, `paper` and `picture`."""

    def screen(self, slot: "Slot") -> Screen:
        return QuestionScreen(slot)

    def outcome(self, slot: "Slot") -> Markup:
        return render("lessons/steps/outcome.html", step=self, slot=slot)

    def on_paper(self, slot: "Slot | None") -> Markup:
        return self.draw("paper", slot=slot)

    def draw(self, part: str, **context: object) -> Markup:
        return render(f"lessons/steps/{self.kind}/{part}.html", step=self, **context)

    def agrees(self, value: str) -> bool:
        """Whether a prediction came true."""
        return False


class QuestionScreen(Screen):
    def __init__(self, slot: "Slot") -> None:
        self.slot = slot

    def render(self) -> str:
        step = self.slot.step
        assert isinstance(step, Question)
        return step.draw("form", slot=self.slot, longest=MAX_WORDS)

    def do_type(self, value: str = "") -> None:
        self.slot.type(value)

    def do_send(self, value: str = "") -> None:
        self.slot.send(value)


def mistakes_in_check(name: str) -> Iterator[Problem]:
    try:
        if name:
            named(name)
    except Refusal as refusal:
        yield ("check",), str(refusal)
