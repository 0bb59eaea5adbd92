"""Words of a pupil's own, which the teacher marks unless a check of ours can."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Self

from markupsafe import Markup

from tablegames.engine import require

from ....web import Screen
from ...checks import named
from ..fields import Line, Paragraphs, Sentences, field
from ..question import Question, mistakes_in_check
from ..step import Problem
from ..verdicts import CHECKING, NOTED, Verdict, verdict_of
from .write_up import AnthologyControls, WriteUpScreen

if TYPE_CHECKING:
    from ...taught import ClassView, Slot, Taught


class Write(Question, tag="write", kw_only=True):
    label = "Write"
    blurb = "An explanation, for you to mark or to show the class."
    controls_show_class = False

    starter: Annotated[Line, field("Sentence starter", "Shown faintly in the empty box.")] = ""
    marks: Annotated[int, field("Marks", "With 0, it is not marked.", ge=0, le=100)] = 0
    model: Annotated[Paragraphs, field("A good answer", "Pupils see it only if you reveal it.")] = (
        ""
    )
    check: Annotated[
        Line, field("Built-in check", "It marks the answer. Clear it to mark by hand.")
    ] = ""
    wrong: Annotated[tuple[Sentences, ...], field("", max_length=30)] = ()
    """Answers that its check turns down, for tests."""
    anthology: Annotated[
        bool,
        field(
            "A write-up for the anthology",
            "After a step of Diagnostic Ward. Pupils see their part of its story as they write.",
        ),
    ] = False

    @classmethod
    def blank(cls, step_id: str) -> Self:
        return cls(id=step_id, title="Explain why.")

    @property
    def out_of(self) -> int:
        return self.marks or int(bool(self.check))

    @property
    def marked_by_hand(self) -> bool:
        return not self.check

    @property
    def hands(self) -> Sequence[str]:
        return ()

    def screen(self, slot: "Slot") -> Screen:
        return WriteUpScreen(slot) if self.anthology else super().screen(slot)

    def for_teacher(self, taught: "Taught") -> Screen | None:
        return AnthologyControls() if self.anthology and taught.classroom else None

    def read(self, typed: str) -> str:
        require(typed.strip(), "Write something first.")
        return typed.strip()

    def judge(self, value: str) -> Verdict:
        return CHECKING if self.check else NOTED

    def judge_slowly(self, value: str) -> Verdict:
        return verdict_of(named(self.check), value) if self.check else NOTED

    def key(self) -> str:
        return self.model

    def examples(self) -> tuple[Sequence[str], Sequence[str]]:
        return [self.model or "Because of what I saw."], self.wrong if self.check else ()

    def secrets(self) -> Sequence[str]:
        return [self.model] if self.model else []

    def outcome(self, slot: object) -> Markup:
        return self.draw("model")

    def class_picture(self, view: "ClassView") -> Markup:
        return self.draw("picture", view=view)

    def mistakes(self) -> Iterator[Problem]:
        return mistakes_in_check(self.check)
