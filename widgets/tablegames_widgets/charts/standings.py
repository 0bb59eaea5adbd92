"""Win rates with their intervals, beside the fair share."""

import math
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol, TypeVar

from markupsafe import Markup

from tablegames.simulation.shares import Share, outwards
from tablegames.simulation.tournament import Standings

from ..web import render

__all__ = ["paced", "standings_chart"]

PICTURE_SECONDS = 0.2


class Progressing(Protocol):
    @property
    def progress(self) -> float: ...


R = TypeVar("R", bound=Progressing)


class Row(NamedTuple):
    name: str
    rate: Share
    likely: str
    verdict: str


def standings_chart(standings: Standings) -> Markup:
    """A table with a bar in each row, so that it reads aloud and prints as well as it draws."""
    fair, rates = standings.fair_share, standings.rates
    highest = max(rate.high for rate in rates.values())
    return render(
        "charts/standings.html",
        standings=standings,
        rows=[
            Row(name, rate, _likely(rate, fair), _verdict(rate, fair))
            for name, rate in rates.items()
        ],
        top=math.ceil(highest * 4) / 4,
    )


def paced(running: Iterator[R], clock: Callable[[], float] = time.monotonic) -> Iterator[R | None]:
    """The first result, the last, and a few a second in between. The rest become None."""
    due = clock()
    for result in running:
        if result.progress == 1 or clock() >= due:
            yield result
            due = clock() + PICTURE_SECONDS
        else:
            yield None


def _likely(rate: Share, fair: float) -> str:
    return "{:f} to {:f}%".format(*outwards(100 * rate.low, 100 * rate.high, 100 * fair, places=1))


def _verdict(rate: Share, fair: float) -> str:
    if rate.low > fair:
        return "▲ above fair"
    return "▼ below fair" if rate.high < fair else "may be luck"
