"""What the teacher does to the whole class at once."""

from typing import Literal

from tablegames.engine import Refusal, require

from ...web import Screen
from ..plans import Mistakes, read_step
from ..steps import Step
from ..steps.choose import MAX_CHOICES
from ..taught import Taught
from ..typed_numbers import read_typed

Asking = Literal["choose", "number", "write"]

ASKED_ALOUD = "Answer your teacher’s question."


class Pacing(Screen):
    """Each action names where it leads, so a second press or a second tab goes no further."""

    taught: Taught
    chosen = ""
    """The step that she has turned to. With none, her page follows the class."""

    def do_teach_hold(self, first: str, last: str) -> None:
        self.taught.hold(first, last)
        self.chosen = ""

    def do_teach_pause(self, paused: bool) -> None:
        self.taught.pause(paused)

    def do_teach_timer(self, minutes: int) -> None:
        self.taught.set_timer(minutes * 60)

    def do_teach_ask(
        self, kind: Asking, title: str = "", choices: str = "", answer: str = ""
    ) -> None:
        self.taught.ask(question(kind, title, choices, answer))
        self.chosen = ""

    def do_teach_end_aside(self) -> None:
        self.taught.end_aside()
        self.chosen = ""


def would_reveal(taught: Taught, step: Step) -> int:
    """How many predictions holding the class at this step would give away."""
    plan = taught.plan
    passed = plan.steps[: plan.index(step.id) + 1] if step.id in plan.ids else ()
    return sum(not taught.shown(each.reveals).revealed for each in passed if each.reveals)


def question(kind: Asking, title: str, choices: str, answer: str) -> Step:
    """A choice is right if it begins with a star."""
    fields: dict[str, object] = {"id": "asked", "kind": kind, "title": title.strip() or ASKED_ALOUD}
    if kind == "choose":
        lines = [line.strip() for line in choices.splitlines() if line.strip()]
        require(2 <= len(lines) <= MAX_CHOICES, f"Give 2 to {MAX_CHOICES} choices, one on a line.")
        fields["choices"] = [
            {"text": line.removeprefix("*").strip(), "right": line.startswith("*")}
            for line in lines
        ]
    elif kind == "number" and answer.strip():
        fields["answer"] = read_typed(answer)
    try:
        return read_step(fields)
    except Mistakes as mistakes:
        raise Refusal(f"That cannot be asked: {mistakes.all[0].problem}.") from None
