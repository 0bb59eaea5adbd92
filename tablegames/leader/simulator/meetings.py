"""One run as a film of its meetings: who met, the roll, and what came of it (L10-L12).

Every meeting is played out, but two million are too many to keep. A film holds each of the first
500, and after that one from each of a few hundred stretches, with the exact counts that followed.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import TYPE_CHECKING

from tablegames.engine import Value

from ..cells import COLOURS, Cells, Colour, in_a_row, whole_number
from ..house import DESIGNERS, Numbers
from ..rule_language import Rule, Rules
from .interactions import MAX_SEED, read_cards

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .kernel import Counts

ONE_BY_ONE = 500
STRETCHES = 200
"""A stretch is at most this small a part of the turn."""
GROWTH = 20
"""It is also at most this small a part of what went before, so that a film can gather speed."""


class Meeting(Value):
    number: int
    pair: tuple[Colour, Colour] | None
    """None if there were not two cells to meet."""
    roll: float
    rule: Rule | None
    """The one that fired."""
    counts: tuple[int, ...]
    """Afterwards."""


@dataclass(frozen=True, eq=False)
class Film:
    """A run in one dish, or in twin dishes."""

    rules: Rules
    stimulation: int
    lengths: tuple[int, ...]
    """The turn's meetings with no card, with one, and so on while cards add any."""
    seed: int
    extra: Colour | None
    """The colour of the second dish's one extra cell."""
    starts: tuple[tuple[int, ...], ...]
    numbers: Counts
    """Of the meetings that were kept."""
    rolls: NDArray[np.float64]
    outcomes: Counts
    """By kept meeting and dish: two colours, a line of the rules (each -1 for none), six counts."""

    @property
    def total(self) -> int:
        return self.lengths[-1]

    @property
    def ends(self) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, self.outcomes[-1, :, -len(COLOURS) :].tolist()))

    def meetings(self, dish: int = 0) -> Iterator[Meeting]:
        kept = self.numbers.tolist(), self.rolls.tolist(), self.outcomes[:, dish].tolist()
        for number, roll, (first, second, line, *counts) in zip(*kept, strict=True):
            pair = (COLOURS[first], COLOURS[second]) if first >= 0 else None
            rule = self.rules.lines[line] if line >= 0 else None
            yield Meeting(number, pair, roll, rule, tuple(counts))

    def rows(self) -> list[list[str | int | float]]:
        """For a spreadsheet."""
        rows: list[list[str | int | float]] = [
            ["dish", "meeting", "first", "second", "roll", "result", *COLOURS]
        ]
        for dish, start in zip("AB", self.starts, strict=False):
            rows.append([dish, 0, "", "", "", "start", *start])
            for met in self.meetings("AB".index(dish)):
                pair, roll = met.pair or ("", ""), int(1000 * met.roll) / 10
                result = " ".join(met.rule.result) if met.rule else "nothing"
                rows.append([dish, met.number, *pair, roll, result, *met.counts])
        return rows


def film(
    cells: Cells,
    rules: Rules,
    stimulation: int = 0,
    seed: int = 1,
    extra: Colour | None = None,
    house: Numbers = DESIGNERS,
) -> Film:
    """One run. With an `extra` colour, a twin with one more such cell has the same luck."""
    import numpy as np  # With numba, importing takes a second, so it waits.

    from .lockstep import COUNTS, WIDTH, run_in_step

    starts = [in_a_row(cells), *([in_a_row(with_extra(cells, extra))] if extra else [])]
    seed = whole_number(seed, "The seed", 0, MAX_SEED)
    stimulation = read_cards(stimulation, house)
    lengths = tuple(sorted({house.meetings(cards) for cards in range(stimulation + 1)}))
    stops = np.array(_stops(lengths))
    now = np.zeros((len(starts), WIDTH), np.int64)
    now[:, COUNTS:] = starts
    kept = np.empty_like(stops), np.empty(len(stops)), np.empty((len(stops), *now.shape), np.int64)
    run_in_step(np.uint64(seed), *_tables(rules), stops, now, *kept)
    return Film(rules, stimulation, lengths, seed, extra, tuple(map(tuple, starts)), *kept)


def with_extra(cells: Cells, extra: Colour) -> dict[Colour, int]:
    counts = dict(zip(COLOURS, in_a_row(cells), strict=True))
    return counts | {extra: counts.get(extra, 0) + 1}


def bands(rules: Rules) -> list[tuple[float, float]]:
    """For each rule, the rolls that fire it. A pair's rules lie end to end, from 0."""
    pairs = groupby(rules.lines, key=lambda rule: rule.pair)
    edges = (accumulate((rule.chance for rule in lines), initial=0.0) for _, lines in pairs)
    return [band for each in edges for band in pairwise(each)]


def _tables(rules: Rules) -> tuple[NDArray[np.float64], Counts, Counts]:
    import numpy as np

    pairs = np.zeros((len(COLOURS), len(COLOURS), 2), np.int64)
    changes = np.zeros((len(rules.lines), 2), np.int64)
    for line, rule in enumerate(rules.lines):
        one, other = map(COLOURS.index, rule.pair)
        first, stop = pairs[one, other]
        pairs[one, other] = pairs[other, one] = (first if stop else line), line + 1
        changes[line] = COLOURS.index(rule.colour), 1 if rule.effect == "create" else -1
    return np.array([top for _, top in bands(rules)], np.float64), pairs, changes


def _stops(lengths: tuple[int, ...]) -> list[int]:
    """Where the stretches end. The meeting at which a turn with fewer cards ends is one alone."""
    stops = list(range(1, min(lengths[0], ONE_BY_ONE) + 1))
    for end in lengths:
        while (last := stops[-1]) < end - 1:
            stretch = max(min(last // GROWTH, lengths[-1] // STRETCHES), 1)
            stops.append(min(last + stretch, end - 1))
        if last < end:
            stops.append(end)
    return stops
