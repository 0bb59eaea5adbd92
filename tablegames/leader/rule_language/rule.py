"""One interaction rule, and the results that a meeting may have (L12)."""

import math
from collections.abc import Iterable
from itertools import combinations_with_replacement

from msgspec.structs import force_setattr

from tablegames.engine import Refusal, Value

from ..cells import COLOURS, Colour
from .words import Effect, read_colour, read_effect

Pair = tuple[Colour, Colour]
Result = tuple[Effect, Colour]

PAIRS: tuple[Pair, ...] = tuple(combinations_with_replacement(COLOURS, 2))

_ROUNDING = 1e-12  # Chances that make exactly 100% on paper may make a hair more as floats.


def pair_of(a: str, b: str) -> Pair:
    """Two colours in the order of L2."""
    first, second = sorted((read_colour(a), read_colour(b)), key=COLOURS.index)
    return first, second


def results_of(a: str, b: str) -> tuple[Result, ...]:
    """What may happen when these two meet: either is destroyed, or another colour appears."""
    pair = pair_of(a, b)
    destroyed: list[Result] = [("destroy", colour) for colour in COLOURS if colour in pair]
    created: list[Result] = [("create", colour) for colour in COLOURS if colour not in pair]
    return (*destroyed, *created)


_PLACES = {
    (*pair, *result): (row, column)
    for row, pair in enumerate(PAIRS)
    for column, result in enumerate(results_of(*pair))
}
"""Every rule that there can be, less its chance."""


class Rule(Value):
    """One result of one pair's meeting. `first` and `second` are put in the order of L2."""

    first: Colour
    second: Colour
    effect: Effect
    colour: Colour
    chance: float

    def __post_init__(self) -> None:
        words = self.first, self.second, self.effect, self.colour
        if not (all(type(word) is str for word in words) and words in _PLACES):
            self._tidy()
        if not (isinstance(self.chance, int | float) and 0 <= self.chance <= 1):
            raise Refusal(f"A chance is a number from 0 to 1, not {self.chance!r}.")
        force_setattr(self, "chance", float(self.chance))

    def _tidy(self) -> None:
        first, second = pair_of(self.first, self.second)
        effect, colour = read_effect(self.effect), read_colour(self.colour)
        if (effect, colour) not in results_of(first, second):
            meeting = f"When {self.first} meets {self.second}"
            if effect == "destroy":
                either = first if first == second else f"{self.first} or {self.second}"
                raise Refusal(f"{meeting}, only {either} can be destroyed, not {colour}.", "L12")
            raise Refusal(f"{meeting}, a new cell cannot be {colour}, a parent's colour.", "L12")
        tidied = {"first": first, "second": second, "effect": effect, "colour": colour}
        for field, value in tidied.items():
            force_setattr(self, field, value)

    @property
    def pair(self) -> Pair:
        return self.first, self.second

    @property
    def result(self) -> Result:
        return self.effect, self.colour

    @property
    def place(self) -> tuple[int, int]:
        """Where it stands in a tidy list. Rules that differ only in chance share a place."""
        return _PLACES[self.first, self.second, self.effect, self.colour]


def make_rule(first: str, second: str, effect: str, colour: str, chance: float) -> Rule:
    """A rule out of typed words."""
    return Rule(
        read_colour(first), read_colour(second), read_effect(effect), read_colour(colour), chance
    )


def listed_twice(rule: Rule) -> str:
    return f"“{rule.effect} {rule.colour}” is listed twice for {rule.first} + {rule.second}"


def excess(rules: Iterable[Rule], pair: Pair) -> str:
    """Why this pair's chances are too many, or "" if they are not."""
    total = math.fsum(rule.chance for rule in rules if rule.pair == pair)
    if total <= 1 + _ROUNDING:
        return ""
    return (
        f"The chances for {pair[0]} + {pair[1]} add up to {total * 100:.13g}%, "
        "and the most is 100%."
    )
