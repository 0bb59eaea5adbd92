"""Try every value of one or two things, for a curve or a heat map."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product
from statistics import NormalDist
from typing import cast

from tablegames.engine import require
from tablegames.simulation.shares import Share, per_cent

from ..body import EMPTY
from ..cells import COLOURS
from ..rule_language import read_chance, write_chance
from ..simulator.interactions import MAX_INTERACTIONS, MAX_SEED
from .results import Result, Row, how_often, shortfall
from .steps import STEP, batch
from .subject import Amount, Subject, check_interactions, check_size, check_subject, is_rule

MAX_VALUES = 101
MAX_POINTS = 1000
MAX_SWEEP_RUNS = 2_000_000

Varied = Mapping[str, Iterable[Amount]]
"""Each thing's name, and the values to try."""


@dataclass(frozen=True)
class Point:
    values: tuple[float, ...]
    share: Share
    mean: tuple[float, ...]
    """The average final count of each colour, in the order of L2."""
    short: int


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Result):
    subject: Subject
    varied: dict[str, tuple[float, ...]]
    seed: int
    points: tuple[Point, ...] = ()
    """Those worked out so far. The last thing named varies fastest."""

    @property
    def size(self) -> int:
        return math.prod(map(len, self.varied.values()))

    @property
    def progress(self) -> float:
        return len(self.points) / self.size

    @property
    def chances(self) -> dict[float | tuple[float, ...], float]:
        """The outcome's share of the runs, by value or by pair of values."""
        return {p.values if p.values[1:] else p.values[0]: p.share.value for p in self.points}

    def describe(self, point: Point) -> str:
        settings = zip(self.varied, point.values, strict=True)
        return " and ".join(f"{thing} set to {written(thing, to)}" for thing, to in settings)

    def findings(self) -> list[str]:
        if not self.points:
            return ["No point has been worked out."]
        least, most = (pick(self.points, key=lambda p: p.share.value) for pick in (min, max))
        outcome = self.subject.outcome
        if least.share == most.share:
            found = [f"At every point tried, {outcome.lower()} in {how_often(most.share)}."]
        else:
            found = [
                f"{outcome} in {per_cent(least.share.value)} to {per_cent(most.share.value)} "
                "of runs across this sweep.",
                f"Highest with {self.describe(most)}: {how_often(most.share)}.",
                f"Lowest with {self.describe(least)}: {how_often(least.share)}.",
            ]
            if not _further_apart_than_luck(least.share, most.share, len(self.points)):
                found.append("Among so many points, a gap of that size could be luck.")
        if self.progress < 1:
            found.append(f"That is from {len(self.points)} of the {self.size} points.")
        short = sum(point.short for point in self.points)
        return found + shortfall(short, len(self.points) * most.share.runs)

    def rows(self) -> list[Row]:
        outcome = self.subject.outcome.lower()
        shares = [f"runs in which {outcome}", "chance", "95% low", "95% high"]
        rows: list[Row] = [[*self.varied, "runs", *shares, *(f"mean {c}" for c in COLOURS)]]
        for point in self.points:
            share = point.share
            numbers = (round(n, 4) for n in (share.value, share.low, share.high, *point.mean))
            rows.append([*point.values, share.runs, share.hits, *numbers])
        return rows


@dataclass(frozen=True)
class UnderWay:
    """A sweep so far, and the counts of the point that it has got to."""

    sweep: Sweep
    runs: int
    done: int = 0
    hits: int = 0
    short: int = 0
    cells: tuple[int, ...] = EMPTY

    @property
    def progress(self) -> float:
        return (len(self.sweep.points) + self.done / self.runs) / self.sweep.size

    def further(self, step: int = STEP) -> "UnderWay":
        """After about so many more interactions, or at the end of the point."""
        sweep, number = self.sweep, len(self.sweep.points)
        values = next(islice(product(*sweep.varied.values()), number, None))
        subject = _set(sweep.subject, sweep.varied, values)
        size = batch(self.runs - self.done, subject.interactions, step)
        # Shared luck would bend a whole stretch of the curve one way, and look like a pattern.
        seed = (sweep.seed + number) % (MAX_SEED + 1)
        new = subject.run(size, seed, watched=False, first=self.done)
        hits, short = self.hits + new.share.hits, self.short + new.short
        cells = tuple((new.counts.sum(axis=0) + self.cells).tolist())
        if self.done + size < self.runs:
            return UnderWay(sweep, self.runs, self.done + size, hits, short, cells)
        point = Point(values, Share(hits, self.runs), tuple(n / self.runs for n in cells), short)
        return UnderWay(replace(sweep, points=(*sweep.points, point)), self.runs)


def _further_apart_than_luck(least: Share, most: Share, points: int) -> bool:
    """The two were picked for being extreme, so every pair counts as tested (Bonferroni)."""
    pooled = (least.value + most.value) / 2
    error = math.sqrt(2 * pooled * (1 - pooled) / most.runs)
    return most.value - least.value > error * NormalDist().inv_cdf(1 - 0.025 / math.comb(points, 2))


def written(thing: str, value: float) -> str:
    return write_chance(value) if is_rule(thing) else f"{value:,}"


def sweep(subject: Subject, varied: Varied, *, runs: int = 1000, seed: int = 1) -> Sweep:
    """`sweep(duel, {"black": range(0, 101, 10)})`. Name two things for a heat map."""
    return deque(sweeping(subject, varied, runs=runs, seed=seed), maxlen=1)[0]


def sweeping(
    subject: Subject, varied: Varied, *, runs: int = 1000, seed: int = 1
) -> Iterator[Sweep]:
    """The sweep so far: with no points, then after each. All of it is checked before any runs."""
    return _work_through(begin_sweep(subject, varied, runs, seed))


def begin_sweep(subject: Subject, varied: Varied, runs: int, seed: int) -> UnderWay:
    """All of it is checked, and nothing is run."""
    check_subject(subject)
    require(
        isinstance(varied, Mapping) and len(varied) in (1, 2),
        "Sweep one or two things, such as {'black': range(0, 101, 10)}.",
    )
    empty = Sweep(subject, {name: _values(name, each) for name, each in varied.items()}, seed)
    require(
        len({subject.meaning(thing) for thing in varied}) == len(varied),
        "Those are two ways to write the same thing. Sweep it once, or beside something else.",
    )
    require(
        empty.size <= MAX_POINTS,
        f"That sweep has {empty.size:,} points, and the limit is {MAX_POINTS:,}.",
    )
    # If the corner with the highest values is allowed, so is every point.
    highest = _set(subject, varied, tuple(values[-1] for values in empty.varied.values()))
    each = _interactions(empty)
    runs, seed = check_size([highest], runs, seed)
    check_interactions(runs, each)
    require(
        runs * empty.size <= MAX_SWEEP_RUNS,
        f"That sweep has {runs * empty.size:,} runs in all, and the limit is {MAX_SWEEP_RUNS:,}.",
    )
    return UnderWay(replace(empty, seed=seed), runs)


def _interactions(sweep: Sweep) -> int:
    """In one run of every point. Each thing adds its own, so only the edges need be looked at."""
    lowest = [values[0] for values in sweep.varied.values()]
    least = _set(sweep.subject, sweep.varied, tuple(lowest)).interactions
    total = least * sweep.size
    for axis, values in enumerate(sweep.varied.values()):
        for value in values[1:]:
            edge = _set(sweep.subject, sweep.varied, (*lowest[:axis], value, *lowest[axis + 1 :]))
            total += (edge.interactions - least) * sweep.size // len(values)
    return total


def _work_through(work: UnderWay) -> Iterator[Sweep]:
    yield work.sweep
    while work.sweep.progress < 1:
        work = work.further(MAX_INTERACTIONS)
        yield work.sweep


def _values(thing: str, given: Iterable[Amount]) -> tuple[float, ...]:
    require(isinstance(thing, str), "Name what to sweep in quotes, such as 'black'.")
    require(
        isinstance(given, Iterable) and not isinstance(given, str),
        f"Give a list of values for {thing}, such as [0, 1, 2].",
    )
    values = list(islice(given, MAX_VALUES + 1))
    require(1 <= len(values) <= MAX_VALUES, f"Give from 1 to {MAX_VALUES} values for {thing}.")
    if is_rule(thing):
        return tuple(sorted({read_chance(value) for value in values}))
    require(
        all(hasattr(value, "__index__") for value in values),
        f"The values for {thing} must be whole numbers.",
    )
    return tuple(sorted({int(cast(int, value)) for value in values}))


def _set(subject: Subject, things: Iterable[str], values: tuple[float, ...]) -> Subject:
    settings = list(zip(things, values, strict=True))
    # Two results of one pair may pass 100% on the way to a legal point, unless both start at 0.
    for thing, value in [*((thing, 0) for thing, _ in settings if is_rule(thing)), *settings]:
        subject = subject.with_amount(thing, value)
    return subject
