"""One location for one turn, and the plainest experiment on it."""

from dataclasses import dataclass
from reprlib import repr as brief
from typing import Self, cast

from tablegames.engine import Refusal, require
from tablegames.simulation.shares import Share

from ..cells import COLOURS, Cells, Colour, in_a_row
from ..presets import PRESETS
from ..rule_language import Rules
from ..rule_language.words import read_colour
from ..simulator.interactions import interactions_for, moments, trace
from ..simulator.summary import virus_majority
from .results import Result, Row, how_often
from .subject import (
    Amount,
    Counts,
    Runs,
    Subject,
    check_size,
    is_rule,
    read_rules,
    rule_changes,
)

POINTS = 50


class Location(Subject):
    """Some cells, the rules (text, or a `Rules`) and the Stimulation cards played there."""

    outcome = "The virus ends ahead"
    clock = "Meetings"

    def __init__(self, cells: Cells, rules: Rules | str, stimulation: int = 0) -> None:
        self.cells: dict[Colour, int] = dict(zip(COLOURS, in_a_row(cells), strict=True))
        self.rules = read_rules(rules)
        interactions_for(stimulation)
        self.stimulation = int(stimulation)

    @classmethod
    def preset(cls, name: str) -> Self:
        """Where one of the lab's rule sets starts."""
        for preset in PRESETS:
            if preset.name == name:
                return cls(preset.cells, preset.rules, preset.stimulation)
        names = ", ".join(preset.name for preset in PRESETS)
        raise Refusal(f"There is no preset called {brief(name)}. Choose from {names}.")

    @property
    def interactions(self) -> int:
        return interactions_for(self.stimulation)

    def run(self, runs: int, seed: int, *, watched: bool = True, first: int = 0) -> Runs:
        points = POINTS if watched else 1
        paths = trace(
            self.cells, self.rules, self.stimulation, runs, seed, points=points, first_run=first
        )
        return Runs(paths, moments(self.stimulation, points), virus_majority(paths[:, -1]))

    def with_cells(self, **cells: int) -> Self:
        """`with_cells(black=70)`. Other colours stay as they are."""
        return type(self)(
            {**cast(dict[str, int], self.cells), **cells}, self.rules, self.stimulation
        )

    def with_stimulation(self, cards: int) -> Self:
        return type(self)(self.cells, self.rules, cards)

    def with_rules(self, rules: Rules | str) -> Self:
        return type(self)(self.cells, rules, self.stimulation)

    def with_amount(self, thing: str, amount: Amount) -> Self:
        if is_rule(thing):
            return self.with_chance(thing, amount)
        if thing == "stimulation":
            return self.with_stimulation(cast(int, amount))
        require(
            thing in COLOURS,
            f"{brief(thing)} cannot be varied. Choose a colour, “stimulation”, "
            "or a rule such as “red + black -> destroy black”.",
        )
        return self.with_cells(**{thing: cast(int, amount)})

    def with_extra_cell(self, cell: str) -> Self:
        colour = read_colour(cell)
        return self.with_amount(colour, self.cells[colour] + 1)

    def changes_from(self, other: Self) -> list[str]:
        counts = [
            *((f"{colour} cells", other.cells[colour], self.cells[colour]) for colour in COLOURS),
            ("Stimulation cards", other.stimulation, self.stimulation),
        ]
        return [
            *(f"{what}: {now:,} instead of {was:,}" for what, was, now in counts if was != now),
            *rule_changes(other.rules, self.rules),
        ]

    def __repr__(self) -> str:
        cells = {colour: count for colour, count in self.cells.items() if count}
        return f"Location({cells}, <{len(self.rules.lines)} rules>, stimulation={self.stimulation})"


@dataclass(frozen=True, eq=False, repr=False)
class Experiment(Result):
    location: Location
    seed: int
    runs: Runs

    @property
    def virus_ahead(self) -> Share:
        return self.runs.share

    @property
    def counts(self) -> Counts:
        """The end of each run, shaped (runs, 6)."""
        return self.runs.counts

    @property
    def mean(self) -> dict[Colour, float]:
        """The average final count of each colour."""
        return dict(zip(COLOURS, self.counts.mean(axis=0).tolist(), strict=True))

    def findings(self) -> list[str]:
        left = ", ".join(f"{mean:,.1f} {colour}" for colour, mean in self.mean.items() if mean)
        return [
            f"{Location.outcome} in {how_often(self.virus_ahead)}.",
            f"On average a run ends with {left or 'no cells'}.",
        ]

    def rows(self) -> list[Row]:
        return [["run", *COLOURS], *([n, *row] for n, row in enumerate(self.counts.tolist(), 1))]


def experiment(location: Location, *, runs: int = 1000, seed: int = 1) -> Experiment:
    """Run one location many times."""
    require(isinstance(location, Location), "Give experiment a Location. For a game, use rerun.")
    runs, seed = check_size([location], runs, seed)
    return Experiment(location, seed, location.run(runs, seed))
