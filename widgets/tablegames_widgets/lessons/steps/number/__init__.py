"""A number: worked out, found by experiment, or guessed."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from markupsafe import Markup

from tablegames.engine import Value, require

from ...checks import named
from ...typed_numbers import in_digits, read_typed
from ..fields import MAX_NUMBER, Amount, Line, Margin, Sentences, field
from ..question import Question, mistakes_in_check
from ..step import Problem, Step
from ..verdicts import CHECKING, NOTED, TRY_AGAIN, Verdict, verdict_of
from .spread import columns, middle

if TYPE_CHECKING:
    from ...taught import ClassView

Within = Annotated[Margin, field("Give or take")]


class Slip(Value, omit_defaults=True):
    answer: Annotated[Amount, field("A likely wrong answer")]
    within: Within = 0
    hint: Annotated[Sentences, field("Its hint")] = ""


class Number(Question, tag="number", kw_only=True):
    label = "Number"
    blurb = "A number to work out or to guess, with a hint for each likely slip."

    answer: Annotated[Amount | None, field("Answer", "With none, any number is noted.")] = None
    within: Within = 0
    unit: Annotated[str, field("Unit", "Such as % or cells.", max_length=30)] = ""
    predict: Annotated[
        bool, field("A prediction", "It earns no marks, and its answer waits for the reveal.")
    ] = False
    why: Annotated[Sentences, field("Why", "Shown with the right answer.")] = ""
    hint: Annotated[Sentences, field("Hint", "For any other wrong number.")] = ""
    wrong: Annotated[tuple[Slip, ...], field("Likely wrong answers", max_length=30)] = ()
    check: Annotated[
        Line, field("Built-in check", "It decides in place of the answer. Clear it to use yours.")
    ] = ""

    @property
    def is_prediction(self) -> bool:
        return self.predict

    @property
    def out_of(self) -> int:
        return int(not self.predict and (self.answer is not None or bool(self.check)))

    @property
    def hands(self) -> Sequence[str]:
        return ()

    def read(self, typed: str) -> str:
        require(typed.strip(), "Type a number first.")
        number = read_typed(typed, near=self.answer, unit=self.unit)
        require(abs(number) <= MAX_NUMBER, "That number is too large.")
        return repr(number + 0.0)

    def judge(self, value: str) -> Verdict:
        if not self.out_of:
            return NOTED
        if self.check:
            return CHECKING
        if self.agrees(value):
            return Verdict("right", self.why)
        hints = (slip.hint for slip in self.wrong if _near(float(value), slip.answer, slip.within))
        return Verdict("wrong", next(hints, "") or self.hint or TRY_AGAIN)

    def judge_slowly(self, value: str) -> Verdict:
        return verdict_of(named(self.check), float(value)) if self.check else self.judge(value)

    def agrees(self, value: str) -> bool:
        number = _number_in(value)
        if number is None or self.answer is None:
            return False
        return _near(number, self.answer, self.within)

    def explanation(self) -> str:
        return self.why

    def words(self, value: str) -> str:
        number = _number_in(value)
        return value if number is None else self.with_unit(number)

    def with_unit(self, number: float) -> str:
        gap = " " if self.unit[:1].isalpha() else ""
        return f"{in_digits(number)}{gap}{self.unit}"

    def carried(self, old: Step, value: str) -> str | None:
        return value if isinstance(old, Number) and _number_in(value) is not None else None

    def key(self) -> str:
        if self.answer is None:
            return ""
        if self.check:
            return f"{self.with_unit(self.answer)}, for example"
        margin = f", give or take {in_digits(self.within)}" if self.within else ""
        return self.with_unit(self.answer) + margin

    def examples(self) -> tuple[Sequence[str], Sequence[str]]:
        wrong = [f"{slip.answer:.15g}" for slip in self.wrong] if self.out_of else []
        return [f"{self.answer or 0:.15g}"], wrong

    def secrets(self) -> Sequence[str]:
        return [text for text in (self.why, self.hint, *(s.hint for s in self.wrong)) if text]

    def class_picture(self, view: "ClassView") -> Markup:
        numbers = sorted(
            n for value in view.votes.elements() if (n := _number_in(value)) is not None
        )
        truth = self.answer if view.revealed else None
        return self.draw(
            "picture", view=view, columns=columns(numbers, truth), middle=middle(numbers)
        )

    def mistakes(self) -> Iterator[Problem]:
        yield from mistakes_in_check(self.check)
        if self.check and self.predict:
            yield ("check",), "a prediction has an answer, and no check"
        for index, slip in enumerate(self.wrong):
            if not self.check and self.agrees(repr(slip.answer)):
                yield ("wrong", index, "answer"), "this would count as the right answer"


def _near(number: float, target: float, within: float) -> bool:
    """0.3 is within 0.1 of 0.2, whatever binary fractions make of it."""
    return abs(number - target) <= within or math.isclose(
        number, target + math.copysign(within, number - target), rel_tol=1e-12
    )


def _number_in(value: str) -> float | None:
    """A step may have been of another kind when it was answered."""
    try:
        number = float(value)
    except ValueError:
        return None
    return number if abs(number) <= MAX_NUMBER else None
