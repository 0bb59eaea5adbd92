"""Every meeting of one run, in one dish or in several that share their luck. Compiled by numba.

A meeting's luck is three numbers, fixed by the seed and the meeting's number alone: where its two
cells stand when the cells are lined up by colour, and the roll. So twins really have the same luck,
however far apart they drift, and a longer turn begins just as a shorter one does.

numba's cache does not watch imports: after changing what this takes from `kernel.py`, touch it.
"""

import numpy as np
from numpy import int32, uint32, uint64
from numpy.typing import NDArray

from .kernel import GOLDEN, Counts, below, compiled, fraction, inlined, scramble

NOBODY = NO_RULE = -1

# What came of a meeting in one dish, as a row of numbers.
FIRST, SECOND, LINE, COUNTS = 0, 1, 2, 3
WIDTH = COUNTS + 6


@compiled
def run_in_step(
    seed: uint64,
    bands: NDArray[np.float64],
    pairs: Counts,
    changes: Counts,
    stops: Counts,
    now: Counts,
    numbers: Counts,
    rolls: NDArray[np.float64],
    kept: Counts,
) -> None:
    """Run the dishes in `now`, and keep one meeting from each stretch up to a stop.

    That is the stretch's last meeting to do anything, or else its last of all.

    A rule fires on a roll below its `bands` entry and not below the last one's. `pairs` holds each
    pair's first rule and the one after its last, and `changes` each rule's colour and 1 or -1.
    """
    origin, ceiling = scramble(seed), 0.0
    for band in bands:
        ceiling = max(ceiling, band)
    done = 0
    for row, stop in enumerate(stops):
        found = False
        for number in range(done + 1, stop + 1):
            place = origin + uint64(2 * number) * GOLDEN
            roll = fraction(scramble(place))
            if roll >= ceiling and number < stop:
                continue
            picks, eventful = scramble(place + GOLDEN), False
            for dish in range(len(now)):
                meet(now, dish, picks, roll, bands, pairs, changes)
                eventful |= now[dish, LINE] != NO_RULE
            if eventful or (number == stop and not found):
                found, numbers[row], rolls[row] = True, number, roll
                for dish in range(len(now)):
                    for column in range(WIDTH):
                        kept[row, dish, column] = now[dish, column]
        done = stop


@inlined
def meet(
    now: Counts,
    dish: int,
    picks: uint64,
    roll: float,
    bands: NDArray[np.float64],
    pairs: Counts,
    changes: Counts,
) -> None:
    """A cell meets another (L11), and the roll decides what comes of it (L12)."""
    cells = 0
    for colour in range(6):
        cells += now[dish, COUNTS + colour]
    now[dish, LINE] = NO_RULE
    if cells < 2:
        now[dish, FIRST] = now[dish, SECOND] = NOBODY
        return
    one = below(int32(cells), uint32(picks))
    other = below(int32(cells - 1), uint32(picks >> uint64(32)))
    other = int32(other + (other >= one))
    first = second = end = 0
    for colour in range(5):
        end += now[dish, COUNTS + colour]
        first += one >= end
        second += other >= end
    now[dish, FIRST], now[dish, SECOND] = first, second
    for line in range(pairs[first, second, 0], pairs[first, second, 1]):
        if roll < bands[line]:
            now[dish, LINE] = line
            now[dish, COUNTS + changes[line, 0]] += changes[line, 1]
            return
