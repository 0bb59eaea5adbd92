"""One test of the box, and what came out."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import force_setattr

from tablegames.engine import Value
from tablegames.leader import COLOURS, Colour, Rules, interact
from tablegames.leader.cells import Cells, in_a_row

RULES = Rules.parse(Path(__file__).with_name("rules.txt").read_text(encoding="utf-8"))

Each = Literal[100, 1000, 5000]
Runs = Literal[1, 200]


class Filling(Value, kw_only=True):
    version: Literal[1] = 1
    colours: tuple[Colour, ...] = ("black", "red")
    each: Each = 100
    runs: Runs = 200
    seed: Annotated[int, Meta(ge=0, le=10**9)] = 1

    def __post_init__(self) -> None:
        force_setattr(self, "colours", tuple(c for c in COLOURS if c in self.colours))

    @property
    def cells(self) -> dict[Colour, int]:
        return dict.fromkeys(self.colours, self.each)


class Count(NamedTuple):
    colour: Colour
    before: int
    after: float

    @property
    def change(self) -> float:
        return round(self.after - self.before, 1)

    @property
    def words(self) -> str:
        way = "▲ up" if self.change > 0 else "▼ down"
        return f"{way} {abs(self.change):,g}" if self.change else "no change"


class Emptied(Value):
    counts: tuple[Count, ...]
    progress: float = 1


def counted(cells: Cells, rules: Rules, runs: int, seed: int | None) -> tuple[Count, ...]:
    """The average of the runs, for each colour that went in or came out."""
    means = interact(cells, rules, runs=runs, seed=seed).mean(axis=0).round(1).tolist()
    counts = map(Count, COLOURS, in_a_row(cells), means)
    return tuple(count for count in counts if count.before or count.after)


def empty(filling: Filling, _so_far: Emptied | None) -> Emptied:
    return Emptied(counted(filling.cells, RULES, filling.runs, filling.seed))
