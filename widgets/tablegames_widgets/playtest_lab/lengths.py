"""How many games were of each length, before and after, in the same bins."""

from collections import Counter
from collections.abc import Sequence

from tablegames.engine import Value

MOST_BINS = 20


class Lengths(Value):
    shortest: int
    longest: int
    before: tuple[int, ...]
    after: tuple[int, ...]


def lengths_of(before: Sequence[float], after: Sequence[float]) -> Lengths:
    shortest, longest = int(min(*before, *after)), int(max(*before, *after))
    width = (longest - shortest) // MOST_BINS + 1
    bins = range((longest - shortest) // width + 1)

    def counted(lengths: Sequence[float]) -> tuple[int, ...]:
        counts = Counter(int(length - shortest) // width for length in lengths)
        return tuple(counts[each] for each in bins)

    return Lengths(shortest, longest, counted(before), counted(after))
