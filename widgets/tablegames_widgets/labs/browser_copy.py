"""The copy of a logbook that a browser keeps, for a page whose server may not be there tomorrow.

The page carries only the current try, which `browser_copy.js` adds to those that it has. Tries are
known there by when they began, so two tabs never write over each other's.
"""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, Value

from .bench import Bench
from .logbook import MAX_TRIES
from .records import Try


class BrowserCopy(Value, kw_only=True):
    version: Literal[1] = 1
    tries: tuple[Try, ...]
    current: float
    pinned: float | None = None
    draft: str = ""


def latest(bench: Bench[Any, Any]) -> str:
    work, current = bench.work, bench.current
    pinned = bench.logbook.get(work.pinned or 0)
    tries = (current, pinned) if pinned and pinned != current else (current,)
    copy = BrowserCopy(
        tries=tries,
        current=current.began,
        pinned=pinned.began if pinned else None,
        draft=work.draft,
    )
    return msgspec.json.encode(copy).decode()


def restore(bench: Bench[Any, Any], saved: str) -> None:
    """Add the browser's tries. Carry on from its last, unless the bench has moved on by now."""
    try:
        copy = msgspec.json.decode(saved, type=BrowserCopy)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(
            "The work that this browser kept cannot be read, so the lab has started afresh."
        ) from None
    book = bench.logbook
    with book.transaction():
        before = bench.work
        numbers = {each.began: each.number for each in book.tries()}
        needed = copy.current, copy.pinned
        by_age = sorted(copy.tries, key=lambda each: each.began)
        older = {each.began: each for each in by_age[: 1 - MAX_TRIES] if each.began in needed}
        for each in (*older.values(), *by_age[1 - MAX_TRIES :]):
            if each.began in numbers or not _usable(bench, each):
                continue
            if each.parent is None and bench.kind.read(each.settings) == bench.brief.start:
                # One start stands for both, or the browser would gain one at every visit.
                numbers[each.began] = first = before.numbers[0]
                book.rewrite(replace(each, number=first))
            else:
                marked = (numbers.get(began or 0, 0) for began in needed)
                book.add(replace(each, gesture=""), sparing=(before.current, *marked))
                numbers[each.began] = bench.work.current
        if before.made or before.pinned or before.draft:
            bench.go_back(before.current if book.get(before.current) else bench.work.current)
        else:
            book.update(pinned=numbers.get(copy.pinned or 0), draft=copy.draft)
            bench.go_back(numbers.get(copy.current, before.current))


def _usable(bench: Bench[Any, Any], kept: Try) -> bool:
    try:
        bench.check(bench.kind.read(kept.settings))
    except Refusal:
        return False
    return True
