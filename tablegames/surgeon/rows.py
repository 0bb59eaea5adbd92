"""Strategies built from if-then rows. They are data, so a pupil's device may send one."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from tablegames.engine import Value, require

from .me import Me
from .state import DRUG_BONUS, SENTENCE
from .written import MINE

MAX_ROWS = 10
MAX_CONDITIONS = 2

FactName = Literal[
    "best_roll", "needed", "cure_chance", "risk",
    "still_to_roll", "lead", "patients_left", "bonus", "out_for",
]  # fmt: skip
Compare = Literal["at least", "at most"]
Choice = Literal["boost", "miss", "free", "roll", "wait", "any"]


class Fact(NamedTuple):
    """A number that a row can ask about."""

    words: str
    numbers: range
    usual: tuple[Compare, int]
    python: str
    read: Callable[[Me], float]
    per_cent: bool = False

    def said(self, number: int) -> str:
        return f"{number}{'%' if self.per_cent else ''}".replace("-", "−")

    def in_python(self, number: int) -> float:
        return number / 100 if self.per_cent else number


def _of_me(
    name: str, words: str, numbers: range, usual: tuple[Compare, int], per_cent: bool = False
) -> Fact:
    return Fact(words, numbers, usual, f"me.{name}", attrgetter(name), per_cent)


FACTS: Mapping[FactName, Fact] = {
    "best_roll": _of_me(
        "best_roll", "the best roll so far", range(7 + DRUG_BONUS), ("at least", 5)
    ),
    "needed": Fact(
        "the roll I need to lead",
        range(1, 8),
        ("at least", 6),
        "me.best_roll + 1 - me.bonus",
        lambda me: me.best_roll + 1 - me.bonus,
    ),
    "cure_chance": _of_me(
        "cure_chance", "my chance to cure", range(0, 101, 5), ("at most", 20), True
    ),
    "risk": _of_me("risk", "my risk of jail", range(0, 51, 5), ("at least", 10), True),
    "still_to_roll": _of_me("still_to_roll", "the number still to roll", range(8), ("at least", 2)),
    "lead": _of_me("lead", "my lead in cures", range(-5, 6), ("at most", 0)),
    "patients_left": _of_me("patients_left", "patients left", range(1, 26), ("at most", 5)),
    "bonus": _of_me("bonus", "my bonus", range(0, DRUG_BONUS + 1, DRUG_BONUS), ("at most", 0)),
    "out_for": _of_me("out_for", "my time left in jail", range(SENTENCE + 1), ("at least", 2)),
}

CHOICES: Mapping[Choice, str] = {
    "boost": "play my +2 card",
    "miss": "play Miss A Turn",
    "free": "get out of jail free",
    "roll": "roll the die",
    "wait": "stay in jail",
    "any": "do anything, at random",
}
OTHERWISE = "Otherwise roll the die, or wait if in jail"


class Condition(Value):
    fact: FactName
    compare: Compare
    number: int

    def __post_init__(self) -> None:
        fact = FACTS[self.fact]
        require(self.number in fact.numbers, f"That is not one of the numbers for {fact.words}.")

    @classmethod
    def usual(cls, fact: FactName) -> "Condition":
        return cls(fact, *FACTS[fact].usual)

    def holds(self, me: Me) -> bool:
        fact = FACTS[self.fact]
        found, bound = fact.read(me), fact.in_python(self.number)
        return found >= bound if self.compare == "at least" else found <= bound

    @property
    def words(self) -> str:
        fact = FACTS[self.fact]
        return f"{fact.words} is {self.compare} {fact.said(self.number)}"

    @property
    def in_short(self) -> str:
        fact, sign = FACTS[self.fact], "≥" if self.compare == "at least" else "≤"
        name = fact.words.removeprefix("the ").removeprefix("my ")
        return f"{name} {sign} {fact.said(self.number)}"

    @property
    def python(self) -> str:
        fact, sign = FACTS[self.fact], ">=" if self.compare == "at least" else "<="
        return f"{fact.python} {sign} {fact.in_python(self.number)}"


class Row(Value):
    """It fits a turn on which its choice is allowed and all its conditions hold."""

    choice: Choice
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MAX_CONDITIONS)] = ()

    def fits(self, me: Me) -> bool:
        allowed = self.choice == "any" or me.can(self.choice)
        return allowed and all(each.holds(me) for each in self.conditions)

    @property
    def words(self) -> str:
        when = " and ".join(each.words for each in self.conditions) or "I can"
        return f"If {when}, {CHOICES[self.choice]}"

    @property
    def in_short(self) -> str:
        when = ", ".join(each.in_short for each in self.conditions)
        return CHOICES[self.choice].removeprefix("play ") + (when and f" if {when}")

    @property
    def python(self) -> str:
        tests = [each.python for each in self.conditions]
        if self.choice == "any":
            chosen = "me.choices[int(me.luck * len(me.choices))]"
        else:
            tests, chosen = [f'me.can("{self.choice}")', *tests], f'"{self.choice}"'
        return f"    if {' and '.join(tests) or True}:\n        return {chosen}\n"


Rows = Annotated[tuple[Row, ...], Meta(max_length=MAX_ROWS)]


def follow(rows: Rows, me: Me) -> tuple[int, str]:
    """The place of the first row that fits, and its choice. After the last comes `OTHERWISE`."""
    for place, row in enumerate(rows):
        if row.fits(me):
            at_random = row.choice == "any"
            return place, me.choices[int(me.luck * len(me.choices))] if at_random else row.choice
    return len(rows), "roll" if me.can("roll") else "wait"


def as_python(rows: Rows) -> str:
    """A function that plays just as the rows do, to read or to carry on from."""
    otherwise = f'{Row("roll").python}    return "wait"\n'
    return f"def {MINE}(me):\n{''.join(row.python for row in rows)}{otherwise}"


_LONG_SHOT = (Condition("needed", "at least", 6),)

READY_ROWS: Mapping[str, Rows] = {
    "roller": (),
    "escaper": (Row("free"),),
    "booster": (Row("free"), Row("boost", (Condition("bonus", "at most", 0),))),
    "meddler": (Row("free"), Row("miss")),
    "gambler": (Row("any"),),
    "planner": (Row("free"), Row("boost", _LONG_SHOT), Row("miss", _LONG_SHOT)),
}
"""The ready strategies, as they play in a race without Dibs."""
