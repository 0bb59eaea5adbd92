"""Scoring a guess at the hidden rules.

A point for each real rule spotted, another if its chance is close, and a point off for each rule
that is not there. So an empty grid scores 0, and a full one far less.
"""

from typing import Literal

from tablegames.engine import Value

from .rule_language import Rule, Rules

Mark = Literal["close", "spotted", "missed", "wrong"]
POINTS: dict[Mark, int] = {"close": 2, "spotted": 1, "missed": 0, "wrong": -1}
SCORING = (
    "Each real rule that you spot scores 1 point, or 2 if your chance is between half and double "
    "the real one. Each rule that is not there costs 1 point."
)


class Marked(Value):
    rule: Rule
    """The real rule or, if the mark is "wrong", the guessed one."""
    guessed: float
    mark: Mark

    @property
    def points(self) -> int:
        return POINTS[self.mark]


class Score(Value):
    points: int
    out_of: int
    marks: tuple[Marked, ...]

    def count(self, mark: Mark) -> int:
        return sum(each.mark == mark for each in self.marks)


def score(guess: Rules, rules: Rules) -> Score:
    guessed = {rule.place: rule for rule in guess.lines}
    marks = [_mark(rule, guessed.pop(rule.place, None)) for rule in rules.lines]
    marks += [Marked(rule, rule.chance, "wrong") for rule in guessed.values()]
    points = sum(each.points for each in marks)
    return Score(points, POINTS["close"] * len(rules.lines), tuple(marks))


def _mark(real: Rule, guess: Rule | None) -> Marked:
    if guess is None:
        return Marked(real, 0.0, "missed")
    close = real.chance / 2 <= guess.chance <= real.chance * 2
    return Marked(real, guess.chance, "close" if close else "spotted")
