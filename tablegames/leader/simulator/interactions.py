"""Run one location's interactions many times over (L10-L12).

Counts come back as NumPy integers, in the order of L2. A seed and a run's number fix that run's
whole path, so the three functions agree with each other, and a large job can be done in parts
with `first_run`. With no seed, every call is new.
"""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from tablegames.engine import require

from ..cells import Cells, in_a_row, whole_number
from ..house import DESIGNERS, Numbers
from ..rule_language import Rules

if TYPE_CHECKING:
    from .kernel import Counts

MAX_STIMULATION = 12
MAX_RUNS = 1_000_000
MAX_SEED = 2**64 - 1
MAX_POINTS = 500
MAX_INTERACTIONS = 25_000_000_000
MAX_ROWS = 4_000_000


def interact(
    cells: Cells,
    rules: Rules,
    stimulation: int = 0,
    runs: int = 1000,
    seed: int | None = None,
    *,
    first_run: int = 0,
) -> Counts:
    """The counts at the end of each run, shaped (runs, 6)."""
    return _observe(cells, rules, [interactions_for(stimulation)], runs, seed, first_run)[:, 0]


def trace(
    cells: Cells,
    rules: Rules,
    stimulation: int = 0,
    runs: int = 1000,
    seed: int | None = None,
    *,
    points: int = 64,
    first_run: int = 0,
) -> Counts:
    """The counts at each of `moments(stimulation, points)`, shaped (runs, points + 1, 6)."""
    return _observe(cells, rules, moments(stimulation, points), runs, seed, first_run)


def by_stimulation(
    cells: Cells,
    rules: Rules,
    up_to: int = MAX_STIMULATION,
    runs: int = 1000,
    seed: int | None = None,
    *,
    first_run: int = 0,
) -> Counts:
    """What `interact` gives for 0, 1, ... `up_to` cards, shaped (runs, up_to + 1, 6)."""
    ends = [interactions_for(cards) for cards in range(read_cards(up_to) + 1)]
    return _observe(cells, rules, ends, runs, seed, first_run)


def interactions_for(stimulation: int) -> int:
    """How many interactions a location has in a turn: each card doubles them (L10)."""
    return DESIGNERS.meetings(read_cards(stimulation))


def moments(stimulation: int = 0, points: int = 64) -> list[int]:
    """Evenly spaced numbers of interactions, from none to all: `points + 1` of them."""
    total = interactions_for(stimulation)
    points = whole_number(points, "The number of points", 1, MAX_POINTS)
    return [total * point // points for point in range(points + 1)]


def warm_up() -> None:
    """Compile the kernel, or load it from numba's cache, so that no pupil waits for it."""
    from .meetings import film  # Which imports this module.

    interact({}, Rules(), runs=1, seed=0)
    film({}, Rules())


def read_cards(stimulation: int, house: Numbers = DESIGNERS) -> int:
    """For one location. A table with more cards than the designer's can play them all there."""
    most = max(MAX_STIMULATION, 2 * house.stimulation_cards)
    return whole_number(stimulation, "The number of Stimulation cards", 0, most)


def _observe(
    cells: Cells, rules: Rules, when: list[int], runs: int, seed: int | None, first_run: int
) -> Counts:
    start = in_a_row(cells)
    require(isinstance(rules, Rules), "Read the rules first, with Rules.parse or Rules.load.")
    runs = whole_number(runs, "The number of runs", 1, MAX_RUNS)
    first_run = whole_number(first_run, "The first run's number", 0, 10**12)
    seed = secrets.randbits(64) if seed is None else whole_number(seed, "The seed", 0, MAX_SEED)
    require(
        runs * when[-1] <= MAX_INTERACTIONS,
        f"{runs:,} runs of {when[-1]:,} meetings are too many: the limit is "
        f"{MAX_INTERACTIONS:,} in all. Ask for {MAX_INTERACTIONS // when[-1]:,} runs or fewer.",
    )
    require(
        runs * len(when) <= MAX_ROWS,
        f"{runs:,} runs, each counted {len(when)} times, are too many to keep: the limit is "
        f"{MAX_ROWS:,} rows. Ask for {MAX_ROWS // len(when):,} runs or fewer.",
    )
    from .batches import simulate  # Importing numba takes a second and 130 MB, so it waits.

    return simulate(start, when, rules, runs, seed, first_run)
