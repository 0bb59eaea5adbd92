"""The interactions of L10-L12, compiled by numba. `plain.py` says the same thing slowly.

Most meetings do nothing, and there are two exact ways to pass over them:

- **Thinning.** No pair reacts with a chance above the ceiling. So only that share of meetings
  is looked at, and there the chances are divided by the ceiling. Each look is very cheap.
- **Leaping.** Add up the chance that the next meeting does anything, draw how long that takes,
  and then what it was. A leap costs about ten looks, but is never wasted.

A run takes whichever suits its present counts, and stops when nothing can react. Both draw the
wait for the next meeting that matters, so a run's path does not depend on when it is observed.

Everything compiled is in this one file, because numba's cache does not watch a function's imports.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy import uint64
from numpy.typing import NDArray

from .tables import CREATE, GAP_SLOTS, NOTHING, RESULT_SLOTS, UNSURE, Tables

Counts = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., object])

LEAP_BELOW = 0.1
"""Leap when less than this share of thinning's looks would find a result."""
LOOKS = 256
"""How many looks thinning takes before the choice is made again."""
NEVER = 1 << 40
GAP_SLOT_WIDTH = uint64(2**64 // GAP_SLOTS)

# Thinning stands the cells in a line, by colour, and keeps the place where each colour ends.
# A result moves the end of its own colour and of all that follow.
_ONWARDS = np.triu(np.ones((6, 6), np.int64))
SHIFTS = np.vstack([-_ONWARDS, _ONWARDS, np.zeros((1, 6), np.int64)])


def compiled(function: Function) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # No folder can be written to, so each process compiles afresh.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(error_model="numpy", forceinline=True)(function))


def _wide_product(_context: object, _a: object, _b: object) -> tuple[object, object]:
    """The high and low words of a 64-bit product: one instruction, which numba has no name for."""

    def build(context: Any, builder: Any, signature: Any, factors: Any) -> Any:
        word, wide = ir.IntType(64), ir.IntType(128)
        product = builder.mul(*(builder.zext(factor, wide) for factor in factors))
        halves = builder.lshr(product, wide(64)), product
        words = [builder.trunc(half, word) for half in halves]
        return context.make_tuple(builder, signature.return_type, words)

    return numba.types.UniTuple(numba.uint64, 2)(numba.uint64, numba.uint64), build


multiply: Callable[[uint64, uint64], tuple[uint64, uint64]] = intrinsic(_wide_product)


@inlined
def scramble(word: uint64) -> uint64:
    """SplitMix64's output function: neighbouring words come out unrelated."""
    word += uint64(0x9E3779B97F4A7C15)
    word = (word ^ (word >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> uint64(27))) * uint64(0x94D049BB133111EB)
    return word ^ (word >> uint64(31))


@inlined
def draw(stream: uint64) -> tuple[uint64, uint64]:
    """The stream moved on, and 64 random bits (Wang Yi's wyrand)."""
    stream += uint64(0xA0761D6478BD642F)
    high, low = multiply(stream, stream ^ uint64(0xE7037ED1A0B428DB))
    return stream, high ^ low


@inlined
def fraction(word: uint64) -> float:
    """A word's top 53 bits, as a number in [0, 1)."""
    return float(np.int64(word >> uint64(11))) / 2.0**53


@inlined
def wait(chance: float, luck: float) -> int:
    """How many meetings it takes for something with this chance to happen: 1 or more."""
    if chance >= 1:
        return 1
    return 1 + int(min(math.log(1 - luck) / math.log1p(-chance), NEVER))


@inlined
def colour_at(place: uint64, ends: tuple[int, ...]) -> uint64:
    at = np.int64(place)
    return uint64(
        (at >= ends[0]) + (at >= ends[1]) + (at >= ends[2]) + (at >= ends[3]) + (at >= ends[4])
    )


@inlined
def look(ends: tuple[int, ...], stream: uint64, luck: uint64, tables: Tables) -> tuple[uint64, int]:
    """Pick a cell and another cell (L11), and find the result of their meeting (L12)."""
    stream, word = draw(stream)
    one, word = multiply(word, uint64(ends[5]))
    other, _ = multiply(word, uint64(ends[5] - 1))
    other += uint64(other >= one)
    pair = colour_at(one, ends) * uint64(6) + colour_at(other, ends)
    slot = luck % uint64(RESULT_SLOTS)
    result = tables.results[pair, slot]
    if result == UNSURE:
        stream, word = draw(stream)
        height = (float(slot) + fraction(word)) / RESULT_SLOTS
        result = np.uint8(0)
        while result < NOTHING and height >= tables.ladders[pair, result]:
            result = np.uint8(result + 1)
    return stream, result


@inlined
def thin(
    counts: Counts,
    stream: uint64,
    now: int,
    moments: Counts,
    seen: int,
    path: Counts,
    tables: Tables,
) -> tuple[uint64, int, int]:
    """Take a burst of looks. The counts stay in registers, and a result takes no branch."""
    a, b, c, d, e, f = counts[0], counts[1], counts[2], counts[3], counts[4], counts[5]
    b += a
    c += b
    d += c
    e += d
    f += e
    moment = moments[seen]
    for _ in range(LOOKS):
        stream, luck = draw(stream)
        gap = np.int64(tables.gaps[luck // GAP_SLOT_WIDTH])
        now += wait(tables.ceiling, fraction(luck)) if gap == UNSURE else int(gap)
        if now > moment:
            unline((a, b, c, d, e, f), counts)
            seen = record(counts, now, moments, seen, path)
            if seen == len(moments):
                break
            moment = moments[seen]
        stream, result = look((a, b, c, d, e, f), stream, luck, tables)
        a += SHIFTS[result, 0]
        b += SHIFTS[result, 1]
        c += SHIFTS[result, 2]
        d += SHIFTS[result, 3]
        e += SHIFTS[result, 4]
        f += SHIFTS[result, 5]
        if f < 2:
            break
    unline((a, b, c, d, e, f), counts)
    return stream, now, seen


@inlined
def unline(ends: tuple[int, ...], counts: Counts) -> None:
    counts[0] = ends[0]
    for colour in range(1, 6):
        counts[colour] = ends[colour] - ends[colour - 1]


@inlined
def record(counts: Counts, now: int, moments: Counts, seen: int, path: Counts) -> int:
    """Note the counts at each moment before meeting `now`. Returns how many are noted."""
    while seen < len(moments) and moments[seen] < now:
        for colour in range(6):
            path[seen, colour] = counts[colour]
        seen += 1
    return seen


@inlined
def weigh(counts: Counts, tables: Tables, totals: NDArray[np.float64]) -> tuple[float, float]:
    """Fill in the rules' running totals. Returns the last, and the chance of any result."""
    total = 0.0
    for line in range(len(totals)):
        one, other = tables.lines[line, 0], tables.lines[line, 1]
        total += tables.weights[line] * (counts[one] * (counts[other] - (one == other)))
        totals[line] = total
    cells = counts[0] + counts[1] + counts[2] + counts[3] + counts[4] + counts[5]
    return total, total / max(cells * (cells - 1), 1)


@inlined
def run_one(
    counts: Counts,
    stream: uint64,
    moments: Counts,
    path: Counts,
    tables: Tables,
    totals: NDArray[np.float64],
    leap_below: float,
) -> None:
    now = seen = 0
    while seen < len(moments):
        total, chance = weigh(counts, tables, totals)
        if chance <= 0:
            seen = record(counts, NEVER, moments, seen, path)
        elif chance >= leap_below * tables.ceiling:
            stream, now, seen = thin(counts, stream, now, moments, seen, path, tables)
        else:
            stream, luck = draw(stream)
            now += wait(chance, fraction(luck))
            seen = record(counts, now, moments, seen, path)
            stream, luck = draw(stream)
            height, line = fraction(luck) * total, 0
            for index in range(len(totals) - 1):
                line += totals[index] <= height
            result = tables.lines[line, 2]
            counts[result % CREATE] += 1 if result >= CREATE else -1


@compiled
def run_many(
    runs: tuple[int, int],
    starts: Counts,
    moments: Counts,
    paths: Counts,
    tables: Tables,
    seed: uint64,
    first_run: int,
    leap_below: float,
) -> None:
    """Fill in `paths` for a range of runs. A lone row of `starts` or `moments` serves them all."""
    counts, totals = np.empty(6, np.int64), np.empty(len(tables.lines))
    for run in range(*runs):
        for colour in range(6):
            counts[colour] = starts[min(run, len(starts) - 1), colour]
        stream = scramble(scramble(seed) + uint64(first_run + run))
        when = moments[min(run, len(moments) - 1)]
        run_one(counts, stream, when, paths[run], tables, totals, leap_below)
