"""Mysteries that are ready to play. Balancing one takes hundreds of times as long as a game.

`python scripts/fill_shelf.py` writes `content/mysteries.csv` from `mystery.generate`.
"""

import csv
from functools import cache
from importlib.resources import files
from random import Random

from .cells import ANTIBODIES, COLOURS, VIRUS
from .rule_language import Rule, Rules
from .rule_language.rule import make_rule

FILE = files(__package__).joinpath("content", "mysteries.csv")

Line = tuple[str, str, str, str, float]
"""A rule's first, second, effect, colour and chance."""


def pick(rng: Random) -> Rules:
    """A balanced set, with each side's colours shuffled, which cannot favour either."""
    lines = rng.choice(shelf())
    shuffled = rng.sample(VIRUS, len(VIRUS)) + rng.sample(ANTIBODIES, len(ANTIBODIES))
    new: dict[str, str] = dict(zip(COLOURS, shuffled, strict=True))
    return Rules.of(
        _rule(new[first], new[second], effect, new[colour], chance)
        for first, second, effect, colour, chance in lines
    )


@cache
def shelf() -> list[list[Line]]:
    """By the seed that generated it."""
    sets: dict[str, list[Line]] = {}
    _, *rows = csv.reader(FILE.read_text(encoding="utf-8").splitlines())
    for seed, first, second, effect, colour, chance in rows:
        sets.setdefault(seed, []).append((first, second, effect, colour, float(chance)))
    return list(sets.values())


@cache
def _rule(first: str, second: str, effect: str, colour: str, chance: float) -> Rule:
    return make_rule(first, second, effect, colour, chance)
