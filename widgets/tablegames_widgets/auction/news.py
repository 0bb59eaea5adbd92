"""What a board tells of the last few moves. Bots move at once, so a person's own is kept up."""

from collections.abc import Sequence, Set
from itertools import takewhile
from typing import NamedTuple

from tablegames.engine import SeatId
from tablegames.mechanics.auction import Sale
from tablegames.mechanics.chronicle import Line

MOST_NEW = 8
MOST_KEPT = 3


class News(NamedTuple):
    kept: Sequence[Line]
    """What came of a person's last choice, where the new lines would have pushed it out."""
    new: Sequence[Line]


class Sold(NamedTuple):
    sale: Sale
    """The last that a person bid in."""
    since: dict[SeatId, list[Sale]]
    """Those that followed it without a pause, by buyer."""


def news(chronicle: Sequence[Line], bots: Set[SeatId], count: int | None = None) -> News:
    """The last `count` lines are new, or else those that came of the last choice."""
    choices = [index for index, line in enumerate(chronicle) if line.chosen_by]
    if count is None:
        count = min(MOST_NEW, len(chronicle) - max(choices, default=0))
    first_new = max(0, len(chronicle) - count)
    own = max((at for at in choices if set(chronicle[at].chosen_by) - bots), default=first_new)
    if own >= first_new:
        return News((), chronicle[first_new:])
    answer, *later = chronicle[own:first_new]
    results = takewhile(lambda line: not line.chosen_by, later)
    kept = [answer, *(line for line in results if line.seat == answer.seat)]
    return News(kept[:MOST_KEPT], chronicle[first_new:])


def just_sold(sales: Sequence[Sale], bots: Set[SeatId]) -> Sold | None:
    if not sales:
        return None
    last = max((at for at, sale in enumerate(sales) if sale.bids.keys() - bots), default=-1)
    sale, *later = sales[last:]
    since: dict[SeatId, list[Sale]] = {}
    for each in later:
        since.setdefault(each.buyer, []).append(each)
    return Sold(sale, since)
