"""What can be experimented on: one location, or one leader's whole game."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from tablegames.engine import require
from tablegames.simulation.shares import Share

from ..cells import VIRUS, whole_number
from ..rule_language import Rule, Rules, write_chance
from ..simulator.interactions import MAX_INTERACTIONS, MAX_SEED

if TYPE_CHECKING:  # Every page lists the labs, so NumPy waits until something is run.
    import numpy as np
    from numpy.typing import NDArray

Counts = Annotated["NDArray[np.int64]", "of cells"]
Amount = float | str
"""A count, or a chance such as 0.1 or "10%"."""

MAX_RUNS = 20_000


@dataclass(frozen=True, eq=False)
class Runs:
    """Many runs of one subject."""

    paths: Counts
    """By run and moment, the counts. A game has a row of six for each location."""
    moments: Sequence[int]
    """Numbers of interactions, or turns."""
    happened: NDArray[np.bool_]
    """By run, whether the subject's `outcome` came true."""
    short: int = 0
    """In how many runs an order to destroy cells found too few of them (L6)."""

    @property
    def share(self) -> Share:
        return Share.of(self.happened)

    @property
    def counts(self) -> Counts:
        """By run, the final count of each colour."""
        totals: Counts = self.paths[:, -1].reshape(len(self.paths), -1, 6).sum(axis=1)
        return totals


class Subject(ABC):
    """It never changes: each `with_` method returns a changed copy."""

    outcome: ClassVar[str]
    """What is counted, as the start of a sentence."""
    clock: ClassVar[str]
    rules: Rules

    @property
    @abstractmethod
    def interactions(self) -> int:
        """In one run."""

    @abstractmethod
    def run(self, runs: int, seed: int, *, watched: bool = True, first: int = 0) -> Runs:
        """From run number `first`. Unless `watched`, only the end need be kept.

        Call `check_size` beforehand.
        """

    @abstractmethod
    def with_rules(self, rules: Rules | str) -> Self:
        """Under a whole new set of rules."""

    @abstractmethod
    def with_amount(self, thing: str, amount: Amount) -> Self:
        """With one of the things that a sweep can vary set to this amount."""

    def meaning(self, thing: str) -> Hashable:
        """The same for every spelling of a thing that a sweep can vary."""
        return rule_named(thing).place if is_rule(thing) else thing

    @abstractmethod
    def with_extra_cell(self, cell: str) -> Self: ...

    @abstractmethod
    def changes_from(self, other: Self) -> list[str]:
        """Everything that differs, so that a pupil can see whether a test is a fair one."""

    def with_rule(self, line: str) -> Self:
        """With one rule added or changed: "red + black -> destroy black 20%". 0% removes it."""
        require(isinstance(line, str), "Write a rule such as “red + black -> destroy black 20%”.")
        rule = re.split(r"-?[.,]?\d", line, maxsplit=1)[0]
        return self.with_chance(rule, line.removeprefix(rule) or "100%")

    def with_chance(self, rule: str, chance: Amount) -> Self:
        """The same, with the rule and its chance given apart."""
        named = rule_named(rule)
        return self.with_rules(self.rules.with_chance(*named.pair, *named.result, chance))


def is_rule(thing: str) -> bool:
    require(isinstance(thing, str), "Name what to vary in quotes, such as 'black'.")
    return "+" in thing


def rule_named(name: str) -> Rule:
    require(isinstance(name, str), "Name a rule in quotes, such as “red + black -> destroy black”.")
    lines = Rules.parse(name).lines
    require(
        len(lines) == 1 and lines[0].chance == 1,
        "Name one rule, without its chance, such as “red + black -> destroy black”.",
    )
    return lines[0]


def name_of(rule: Rule) -> str:
    return f"{rule.first} + {rule.second} → {rule.effect} {rule.colour}"


def read_rules(rules: Rules | str) -> Rules:
    require(isinstance(rules, Rules | str), "Give the rules as text, or as a Rules.")
    return Rules.parse(rules) if isinstance(rules, str) else rules


def rule_changes(before: Rules, after: Rules) -> list[str]:
    return [
        f"{name_of(change.rule)}: {write_chance(change.now)} instead of {write_chance(change.was)}"
        for change in after.changes_from(before)
    ]


def sides(counts: Counts) -> Counts:
    """Each row of six counts as two: virus, antibodies."""
    import numpy as np

    return counts @ np.repeat(np.eye(2, dtype=np.int64), len(VIRUS), axis=0)


def check_subject(subject: object) -> None:
    require(isinstance(subject, Subject), "Experiment on a Location(...) or a finished_game(...).")


def check_size(subjects: Sequence[Subject], runs: int, seed: int) -> tuple[int, int]:
    """Refuse at once what would take too long. Returns both as `int`: NumPy's would overflow."""
    for subject in subjects:
        check_subject(subject)
    runs = whole_number(runs, "The number of runs", 1, MAX_RUNS)
    seed = whole_number(seed, "The seed", 0, MAX_SEED)
    check_interactions(runs, sum(subject.interactions for subject in subjects))
    return runs, seed


def check_interactions(runs: int, each: int) -> None:
    require(
        runs * each <= MAX_INTERACTIONS,
        f"That needs {runs * each:,} meetings, and the limit is {MAX_INTERACTIONS:,}. "
        f"Ask for {MAX_INTERACTIONS // max(each, 1):,} runs or fewer.",
    )
