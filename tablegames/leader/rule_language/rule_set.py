"""Interaction rules: the chance of each result when two cells meet (L12)."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from os import PathLike
from pathlib import Path
from typing import Self

from msgspec.structs import force_setattr

from tablegames.engine import Refusal, Value, require
from tablegames.sheets import write_csv
from tablegames.sheets.text_files import MAX_BYTES, called

from .reading import COLUMNS, check, read_drafts, source_of
from .rule import Rule, excess, listed_twice, make_rule, pair_of
from .words import read_chance, write_chance, write_percentage
from .writing import write_rule


class Change(Value):
    """A result whose chance differs between two rule sets. It is 0 where a set lacks the rule."""

    rule: Rule
    was: float
    now: float

    @property
    def chances(self) -> str:
        return f"{write_chance(self.was)} → {write_chance(self.now)}"

    def __str__(self) -> str:
        rule = self.rule
        return f"{rule.first} + {rule.second}: {rule.effect} {rule.colour} {self.chances}"


class Rules(Value):
    """A whole rule set. A pair's remaining chance is that nothing happens.

    However it is made, it is checked, put in one order and rid of rules with a chance of 0.
    So sets that mean the same are equal, and give the same run from the same seed.
    """

    lines: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        rules = sorted(self.lines, key=lambda rule: rule.place)
        for rule, following in pairwise(rules):
            if rule.place == following.place:
                raise Refusal(f"{listed_twice(rule)}.")
        for pair, its_rules in groupby(rules, key=lambda rule: rule.pair):
            too_much = excess(its_rules, pair)
            require(not too_much, too_much)
        force_setattr(self, "lines", tuple(rule for rule in rules if rule.chance))

    @classmethod
    def of(cls, rules: Iterable[Rule]) -> Self:
        return cls(tuple(rules))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Lines of rules, or cells pasted from a spreadsheet."""
        return cls.of(check(read_drafts(text)))

    @classmethod
    def read(cls, data: bytes, name: str = "") -> Self:
        """The contents of a text file or a spreadsheet. Its name serves only in refusals."""
        return cls.of(check(read_drafts(source_of(data, name), name)))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        path = Path(path)
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise Refusal(f"{called(str(path))} cannot be opened: {error.strerror}.") from None
        return cls.read(data, path.name)

    def to_text(self) -> str:
        return "".join(f"{write_rule(rule)}\n" for rule in self.lines)

    def to_csv(self) -> bytes:
        # Always percentages: a spreadsheet would take 1/3 for a date.
        rows = [(*rule.pair, *rule.result, write_percentage(rule.chance)) for rule in self.lines]
        return write_csv([[column.name for column in COLUMNS], *rows])

    def for_pair(self, a: str, b: str) -> tuple[Rule, ...]:
        pair = pair_of(a, b)
        return tuple(rule for rule in self.lines if rule.pair == pair)

    def with_chance(
        self, first: str, second: str, effect: str, colour: str, chance: str | float
    ) -> Self:
        """These rules with one chance changed. A chance of 0 removes the rule."""
        new = make_rule(first, second, effect, colour, read_chance(chance))
        return self.of([new, *(rule for rule in self.lines if rule.place != new.place)])

    def changes_from(self, before: "Rules") -> list[Change]:
        was, now = ({rule.place: rule.chance for rule in each.lines} for each in (before, self))
        either = {rule.place: rule for rule in before.lines + self.lines}
        return [
            Change(rule, was.get(place, 0), now.get(place, 0))
            for place, rule in sorted(either.items())
            if was.get(place) != now.get(place)
        ]
