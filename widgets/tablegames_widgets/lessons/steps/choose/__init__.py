"""One choice from a few: a question, a prediction or a poll."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Self

from markupsafe import Markup

from tablegames.engine import Value, require

from ..fields import Line, Sentences, field
from ..question import Question
from ..step import Problem, Step
from ..verdicts import NOTED, TRY_AGAIN, Verdict

if TYPE_CHECKING:
    from ...taught import ClassView

MAX_CHOICES = 8


class Choice(Value, omit_defaults=True):
    text: Annotated[Line, field("Choice")]
    right: Annotated[bool, field("Right")] = False
    hint: Annotated[Sentences, field("Hint", "For a pupil who chooses this, if it is wrong.")] = ""


class Choose(Question, tag="choose", kw_only=True):
    label = "Choose"
    blurb = "A question with choices, a prediction or a poll."

    choices: Annotated[
        tuple[Choice, ...],
        field("Choices", "With none right, it is a poll.", min_length=2, max_length=MAX_CHOICES),
    ]
    predict: Annotated[
        bool, field("A prediction", "It earns no marks, and its answer waits for the reveal.")
    ] = False
    why: Annotated[Sentences, field("Why", "Shown with the right answer.")] = ""

    @classmethod
    def blank(cls, step_id: str) -> Self:
        return cls(id=step_id, title="What do you think?", choices=(Choice("Yes"), Choice("No")))

    @property
    def is_prediction(self) -> bool:
        return self.predict

    @property
    def out_of(self) -> int:
        return int(not self.predict and bool(self.key()))

    @property
    def hands(self) -> Sequence[str]:
        return [choice.text for choice in self.choices]

    def read(self, typed: str) -> str:
        require(typed, "Choose one first.")
        require(typed in self.hands, "The choices have changed. Choose again.")
        return typed

    def judge(self, value: str) -> Verdict:
        if not self.out_of:
            return NOTED
        if self.agrees(value):
            return Verdict("right", self.why)
        hint = next((choice.hint for choice in self.choices if choice.text == value), "")
        return Verdict("wrong", hint or TRY_AGAIN)

    def agrees(self, value: str) -> bool:
        return any(choice.right and choice.text == value for choice in self.choices)

    def explanation(self) -> str:
        return self.why

    def carried(self, old: Step, value: str) -> str | None:
        """A choice that was moved keeps its votes, and so does one reworded where it stood."""
        if value in self.hands:
            return value
        before = old.hands or ()
        if value in before and len(before) == len(self.hands):
            reworded = self.hands[before.index(value)]
            return None if reworded in before else reworded
        return None

    def key(self) -> str:
        return " or ".join(choice.text for choice in self.choices if choice.right)

    def examples(self) -> tuple[Sequence[str], Sequence[str]]:
        wrong = [text for text in self.hands if self.judge(text).mood == "wrong"]
        return [text for text in self.hands if text not in wrong], wrong

    def secrets(self) -> Sequence[str]:
        return [text for text in (self.why, *(choice.hint for choice in self.choices)) if text]

    def class_picture(self, view: "ClassView") -> Markup:
        votes = [view.votes[text] for text in self.hands]
        return self.draw("picture", view=view, votes=votes)

    def mistakes(self) -> Iterator[Problem]:
        for index, text in enumerate(self.hands):
            if not text.strip():
                yield ("choices", index, "text"), "some words are needed"
            elif text in self.hands[:index]:
                yield ("choices", index, "text"), "an earlier choice has the same words"
