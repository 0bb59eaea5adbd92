"""Interaction rules: the chance of each result when two cells meet (L12)."""

from typing import Literal

from tablegames.engine import Value

from .cells import Colour


class Rule(Value):
    """One result of one pair's meeting. `first` and `second` stand in the order of L2."""

    first: Colour
    second: Colour
    effect: Literal["destroy", "create"]
    colour: Colour
    chance: float


class Rules(Value):
    """A whole rule set. A pair's remaining chance is that nothing happens."""

    lines: tuple[Rule, ...] = ()
