"""What decides the result of many runs."""

from msgspec.structs import force_setattr

from tablegames.engine import Value, require
from tablegames.leader import COLOURS, Colour, Rules
from tablegames.leader.cells import in_a_row, whole_number
from tablegames.leader.simulator.interactions import MAX_STIMULATION

MAX_RUNS = 10_000
MAX_SEED = 999_999_999


class Settings(Value):
    """Equal settings always give the same result."""

    rules: Rules
    cells: dict[Colour, int]
    stimulation: int
    runs: int
    seed: int

    def __post_init__(self) -> None:
        require(isinstance(self.rules, Rules), "Give the rules as text, or as a Rules.")
        force_setattr(self, "cells", dict(zip(COLOURS, in_a_row(self.cells), strict=True)))
        for field, what, least, most in (
            ("stimulation", "The number of Stimulation cards", 0, MAX_STIMULATION),
            ("runs", "The number of runs", 1, MAX_RUNS),
            ("seed", "The seed", 0, MAX_SEED),
        ):
            force_setattr(self, field, whole_number(getattr(self, field), what, least, most))
