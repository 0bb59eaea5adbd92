"""The interactions of L10-L12, compiled by numba. `plain.py` says the same thing slowly.

Most meetings do nothing, and there are two exact ways to pass over them:

- **Thinning.** No pair reacts with a chance above the ceiling. So only that share of meetings
  is looked at, and there the chances are divided by the ceiling. Each look is very cheap.
- **Leaping.** Add up the chance that the next meeting does anything, draw how long that takes,
  and then what it was. A leap costs many looks, but is never wasted.

A run takes whichever suits its present counts, and stops when nothing can react. Both draw the
wait for the next meeting that matters, so a run's path does not depend on when it is observed.

A run that lasts may settle to a few cells under a few rules, and *go round* the same counts again
and again. Its leaps are then very cheap, since the sums for each set of counts are remembered.

Each look needs the last one's result, which leaves a processor idle. So up to 64 runs stand side
by side in *lanes* and take a look each in turn, mostly in vector instructions. A run leaves its
lane only at an *alarm*: to be written down, to choose its method again, or to finish.

Everything compiled is in this one file, because numba's cache does not watch a function's imports.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.cpython.unsafe.numbers import trailing_zeros as lowest_bit
from numba.extending import intrinsic
from numpy import int32, int64, uint32, uint64
from numpy.typing import NDArray

from .tables import CREATE, GAP_SLOTS, NO_PAIR, NOTHING, RESULT_SLOTS, UNSURE, Tables

Counts = NDArray[np.int64]
Totals = NDArray[np.float64]
Record = np.void
Records = NDArray[np.void]
Function = TypeVar("Function", bound=Callable[..., object])

LOOKS = 256
"""About how many looks thinning takes before that choice is made again."""
LANES = 64  # Each has one bit of a word, for its alarm.
NEVER = 1 << 40
SETTLED, FEW_CELLS, FEW_RULES = 4000, 100, 4
"""After so many meetings, with no more cells and rules in play than these, a run goes round."""
OUTLOOK_BITS = 8
GOLDEN = uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, which spreads neighbours out.
GAP_SLOT_WIDTH = uint64(2**64 // GAP_SLOTS)

# One record for each run in progress.
RUN = np.dtype(
    [
        ("number", np.int64),  # Its row in the output.
        ("stream", np.uint64),  # The state of its random numbers.
        ("due", np.int64),  # The meeting that it will look at next.
        ("review", np.int64),  # The last meeting before it chooses between looks and leaps again.
        ("seen", np.int64),  # How many of its moments are written down.
        ("alarm", np.int64),  # Its next moment or its review, whichever is sooner.
    ]
)

# One record for all of them, a column to each, so that a vector instruction serves eight runs.
BENCH = np.dtype(
    [
        ("ends", np.int32, (6, LANES)),  # With the cells lined up by colour, where each one ends.
        ("luck", np.uint32, (2, LANES)),  # Random bits, to pick the next two cells with.
        ("pair", np.int32, (LANES,)),  # The colours of those two cells.
        ("result", np.int32, (LANES,)),  # What came of the last meeting, not yet counted.
    ]
)

# What may happen next at one set of counts, remembered while a run goes round.
OUTLOOK = np.dtype(
    [
        ("packed", np.uint64),  # The counts, a byte each.
        ("pace", np.float64),  # Of the wait for a result.
        ("ladder", np.uint64, (FEW_RULES,)),  # By rule in play: the running chance, out of 2^53.
        ("change", np.uint64, (FEW_RULES,)),  # What that rule adds to `packed`.
    ]
)


class Job(NamedTuple):
    starts: Counts
    """Six counts for each run, or one row for them all."""
    moments: Counts
    """After how many meetings each run is written down, or one row for them all."""
    paths: Counts
    """The output: by run and moment, six counts."""
    tables: Tables
    seed: uint64
    first_run: int
    leap_below: float
    """Leap when less than this share of thinning's looks would find a result."""


def run_batch(job: Job, first: int, stop: int) -> None:
    """Fill in `job.paths[first:stop]`. Threads may do this at once, for different runs."""
    runs, bench = np.zeros(LANES, RUN), np.zeros(1, BENCH)
    counts, totals = np.zeros(6, np.int64), np.zeros(len(job.tables.lines))
    work(job, first, stop, runs, bench, counts, totals, np.zeros(2**OUTLOOK_BITS, OUTLOOK))


# Nothing compiled allocates, so numba need not count references, which threads would fight over.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    with suppress(RuntimeError):  # No folder can be written to, so each process compiles afresh.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(forceinline=True, **OPTIONS)(function))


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
    word += GOLDEN
    word = (word ^ (word >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> uint64(27))) * uint64(0x94D049BB133111EB)
    return word ^ (word >> uint64(31))


@inlined
def step(stream: uint64) -> uint64:
    return stream + uint64(0xA0761D6478BD642F)


@inlined
def bits(stream: uint64) -> uint64:
    """The 64 random bits at this step of a stream (Wang Yi's wyrand)."""
    high, low = multiply(stream, stream ^ uint64(0xE7037ED1A0B428DB))
    return high ^ low


@inlined
def draw(stream: uint64) -> tuple[uint64, uint64]:
    return step(stream), bits(step(stream))


@inlined
def fraction(word: uint64) -> float:
    """A word's top 53 bits, as a number in [0, 1)."""
    return float(int64(word >> uint64(11))) / 2.0**53


@inlined
def pace_of(chance: float) -> float:
    """The part of a `wait` that depends on the chance alone."""
    return 1 / math.log1p(-chance) if chance < 1 else 0.0


@inlined
def wait(pace: float, luck: float) -> int:
    """How many meetings it takes for something to happen: 1 or more."""
    return 1 + int(min(math.log(1 - luck) * pace, NEVER))


@compiled
def work(
    job: Job,
    waiting: int,
    stop: int,
    runs: Records,
    benches: Records,
    counts: Counts,
    totals: Totals,
    outlooks: Records,
) -> None:
    """Keep the lanes full of runs, and take a look for each in turn, until all are over."""
    bench, busy = benches[0], 0
    while busy or waiting < stop:
        while busy < LANES and waiting < stop:
            begin(job, waiting, runs[busy], counts)
            waiting += 1
            if advance(job, runs[busy], counts, totals, outlooks):
                seat(bench, busy, runs[busy], counts)
                busy += 1
        meet(bench, busy)
        alarms = uint64(0)
        for lane in range(busy):
            alarms = alarms * uint64(2) + uint64(look(bench, lane, runs[lane], job.tables))
        last = busy - 1
        while alarms:  # From the last lane down, so that a run which moves has been dealt with.
            lane = last - int(int64(lowest_bit(alarms)))
            alarms &= alarms - uint64(1)
            unseat(bench, lane, counts)
            if not advance(job, runs[lane], counts, totals, outlooks):
                busy -= 1  # It is over, and the last run moves into its lane.
                if lane == busy:
                    continue
                runs[lane] = runs[busy]
                unseat(bench, busy, counts)
            seat(bench, lane, runs[lane], counts)


@inlined
def begin(job: Job, number: int, run: Record, counts: Counts) -> None:
    """Set a run at its start, with a review due at once."""
    run["number"] = number
    run["stream"] = scramble(scramble(job.seed) + uint64(job.first_run + number))
    run["due"], run["review"], run["seen"] = 1, 0, 0
    for colour in range(6):
        counts[colour] = job.starts[min(number, len(job.starts) - 1), colour]


@inlined
def meet(bench: Record, busy: int) -> None:
    """In every lane, count the last result, then pick a cell and another cell (L11)."""
    ends = bench["ends"]
    for lane in range(min(busy, LANES)):  # Told the limit, LLVM sees that no two rows overlap.
        for colour in range(6):
            ends[colour, lane] += shift(bench["result"][lane], colour)
        cells = ends[5, lane]
        one = below(cells, bench["luck"][0, lane])
        other = below(int32(cells - 1), bench["luck"][1, lane])
        other = int32(other + (other >= one))
        first = second = 0
        for colour in range(5):
            first += one >= ends[colour, lane]
            second += other >= ends[colour, lane]
        bench["pair"][lane] = 6 * first + second if cells >= 2 else NO_PAIR


@inlined
def below(limit: int32, luck: uint32) -> int32:
    """A place below the limit. Any stretch of places has its true chance to within 2^-32."""
    return int32(uint64(uint32(limit)) * uint64(luck) >> uint64(32))


@inlined
def shift(result: int32, colour: int) -> int:
    """How far a result moves the place where a colour ends."""
    return int(uint32(result - CREATE) <= uint32(colour)) - int(result <= colour)


@inlined
def look(bench: Record, lane: int, run: Record, tables: Tables) -> bool:
    """Find the result of a lane's meeting (L12) and when its next is due. True at its alarm."""
    stream, luck = draw(run["stream"])  # Its low bits give the result, and its high bits the gap.
    pair, slot = uint64(uint32(bench["pair"][lane])), luck % uint64(RESULT_SLOTS)
    result = int64(tables.results[pair * uint64(RESULT_SLOTS) + slot])
    if result == UNSURE:
        stream, finer = draw(stream)
        height = (float(slot) + fraction(finer)) / RESULT_SLOTS
        result = int64(0)
        while result < NOTHING and height >= tables.ladders[pair, result]:
            result += 1
    bench["result"][lane] = result
    run["due"] += gap(tables, luck)
    run["stream"] = stream = step(stream)
    deal(bench, lane, stream)
    return bool(run["due"] > run["alarm"])


@inlined
def deal(bench: Record, lane: int, stream: uint64) -> None:
    """Give a lane the bits that its stream stands at. Dealing them again changes nothing."""
    word = bits(stream)
    bench["luck"][0, lane], bench["luck"][1, lane] = uint32(word), uint32(word >> uint64(32))


@inlined
def gap(tables: Tables, luck: uint64) -> int:
    """How many meetings on the next look falls."""
    meetings = tables.gaps[luck // GAP_SLOT_WIDTH]
    if meetings == UNSURE:
        return wait(pace_of(tables.ceiling), fraction(luck))
    return int(int64(meetings))


@inlined
def seat(bench: Record, lane: int, run: Record, counts: Counts) -> None:
    end = 0
    for colour in range(6):
        end += counts[colour]
        bench["ends"][colour, lane] = end
    bench["result"][lane] = NOTHING
    deal(bench, lane, run["stream"])


@inlined
def unseat(bench: Record, lane: int, counts: Counts) -> None:
    start = 0
    for colour in range(6):
        end = bench["ends"][colour, lane] + shift(bench["result"][lane], colour)
        counts[colour], start = end - start, end


@inlined
def advance(job: Job, run: Record, counts: Counts, totals: Totals, outlooks: Records) -> bool:
    """Take a run on, by leaps if they pay, until a look is due (true) or it is over (false)."""
    tables, moments = job.tables, job.moments[min(run["number"], len(job.moments) - 1)]
    path = job.paths[run["number"]]
    while run["due"] > run["review"]:
        # Waiting has no memory, so a look that falls after the review can be forgotten.
        now = run["review"]
        if not record(run, counts, now + 1, moments, path):
            return False
        total, chance = weigh(counts, tables, totals)
        if chance <= 0:
            return record(run, counts, NEVER, moments, path)
        if now >= SETTLED and job.leap_below > 0 and is_simple(counts, totals):
            go_round(run, counts, tables, totals, outlooks, moments, path)
            continue
        stream, luck = draw(run["stream"])
        run["stream"] = step(stream)
        if chance >= job.leap_below * tables.ceiling:
            run["due"] = now + gap(tables, luck)
            run["review"] = now + int(min(LOOKS / tables.ceiling, NEVER))
        else:
            run["due"], run["review"] = 2 * NEVER, now + wait(pace_of(chance), fraction(luck))
            record(run, counts, run["review"], moments, path)
            react(counts, tables, totals, total * fraction(bits(run["stream"])))
    if not record(run, counts, run["due"], moments, path):
        return False
    run["alarm"] = min(moments[run["seen"]], run["review"])
    return True


@inlined
def record(run: Record, counts: Counts, meeting: int, moments: Counts, path: Counts) -> bool:
    """Write the counts down for each moment before a meeting. False when none is left."""
    for seen in range(run["seen"], len(moments)):
        if moments[seen] >= meeting:
            run["seen"] = seen
            return True
        for colour in range(6):
            path[seen, colour] = counts[colour]
    run["seen"] = len(moments)
    return False


@inlined
def weigh(counts: Counts, tables: Tables, totals: Totals) -> tuple[float, float]:
    """Fill in the rules' running totals. Returns the last, and the chance of any result."""
    total = 0.0
    for line in range(len(totals)):
        one, other = tables.lines[line, 0], tables.lines[line, 1]
        total += tables.weights[line] * (counts[one] * (counts[other] - (one == other)))
        totals[line] = total
    cells = cells_in(counts)
    return total, total / max(cells * (cells - 1), 1)


@inlined
def react(counts: Counts, tables: Tables, totals: Totals, height: float) -> None:
    """Carry out the first rule whose running total is above the height."""
    line = 0
    for index in range(len(totals) - 1):
        line += totals[index] <= height
    result = tables.lines[line, 2]
    counts[result % CREATE] += 1 if result >= CREATE else -1


@inlined
def cells_in(counts: Counts) -> int:
    return int(counts[0] + counts[1] + counts[2] + counts[3] + counts[4] + counts[5])


@inlined
def is_simple(counts: Counts, totals: Totals) -> bool:
    """Whether these counts, just weighed, are few enough to go round."""
    if cells_in(counts) > FEW_CELLS:
        return False
    in_play = int(totals[0] > 0)
    for line in range(1, len(totals)):
        in_play += totals[line] > totals[line - 1]
    return 0 < in_play <= FEW_RULES


@inlined
def go_round(
    run: Record,
    counts: Counts,
    tables: Tables,
    totals: Totals,
    outlooks: Records,
    moments: Counts,
    path: Counts,
) -> None:
    """Leap by remembered outlooks, until the run is over or its counts are no longer simple."""
    now, stream, moment = run["review"], run["stream"], moments[run["seen"]]
    packed = uint64(0)
    for colour in range(6):
        packed += uint64(counts[colour]) * byte(colour)
    while True:
        outlook = outlooks[packed * GOLDEN >> uint64(64 - OUTLOOK_BITS)]
        if outlook["packed"] != packed:
            unpack(packed, counts)
            _, chance = weigh(counts, tables, totals)
            if not is_simple(counts, totals):
                break
            remember(outlook, packed, tables, totals, pace_of(chance))
        stream, luck = draw(stream)
        now += wait(outlook["pace"], fraction(luck))
        if now > moment:
            unpack(packed, counts)
            if not record(run, counts, now, moments, path):
                break
            moment = moments[run["seen"]]
        stream, luck = draw(stream)
        rung = uint64(0)
        for lower in range(FEW_RULES - 1):
            rung += uint64(outlook["ladder"][lower] <= luck >> uint64(11))
        packed += outlook["change"][rung]
    run["due"], run["review"], run["stream"] = now + 1, now, stream


@inlined
def remember(outlook: Record, packed: uint64, tables: Tables, totals: Totals, pace: float) -> None:
    outlook["packed"], outlook["pace"] = packed, pace
    rung, below = 0, 0.0
    for line in range(len(totals)):
        if totals[line] > below:
            below, result = totals[line], tables.lines[line, 2]
            one = byte(result % CREATE)
            outlook["ladder"][rung] = uint64(below / totals[-1] * 2.0**53)
            outlook["change"][rung] = one if result >= CREATE else uint64(0) - one
            rung += 1
    for unused in range(rung, FEW_RULES):
        outlook["ladder"][unused] = uint64(2**53)


@inlined
def byte(colour: int) -> uint64:
    """One cell of this colour, in packed counts."""
    return uint64(1) << uint64(8 * colour)


@inlined
def unpack(packed: uint64, counts: Counts) -> None:
    for colour in range(6):
        counts[colour] = packed // byte(colour) % uint64(256)
