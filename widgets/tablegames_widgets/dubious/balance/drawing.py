"""A playtest as HTML, which needs no script."""

import time
from collections.abc import Iterator

from markupsafe import Markup

from tablegames.dubious.balance.results import Playtest, signed
from tablegames.dubious.card_text import describe

from ...web import render

PICTURE_SECONDS = 0.25


def draw(result: Playtest, *, with_card: bool = False) -> Markup:
    rules = describe(result.card) if with_card else ()
    return render("dubious/balance/result.html", result=result, rules=rules, signed=signed)


def paced(results: Iterator[Playtest]) -> Iterator[Playtest | None]:
    """A few results a second and the last, with None for those in between."""
    due = time.monotonic() + PICTURE_SECONDS
    for result in results:
        if result.progress == 1 or time.monotonic() >= due:
            yield result
            due = time.monotonic() + PICTURE_SECONDS
        else:
            yield None
