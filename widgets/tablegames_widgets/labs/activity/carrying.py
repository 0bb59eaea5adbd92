"""Pupils who pair up or split up take their work with them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tablegames.classroom.parties import Party
from tablegames.engine import Refusal

from ..bench import Bench
from ..logbook import Logbook
from ..records import Try

Origin = tuple[str, float]
"""Who made a try and when, which its copies share."""


def origin(made: Try, desk: str) -> Origin:
    return made.by or desk, made.began


def carry_over(others: Mapping[str, Logbook], bench: Bench[Any, Any], party: Party) -> None:
    """Copy the tries that any of the party had a hand in, and go on from where they last were."""
    book, own = bench.logbook, bench.work
    numbers = {origin(each, party.key): each.number for each in book.tries()}
    current, given = own.current, own.handed_in
    works = [(work, key) for key, other in others.items() if (work := other.work)]
    for work, key in sorted(works, key=lambda each: each[0].at):
        for each in reversed(others[key].tries()):
            made = origin(each, key)
            handed_in = (
                work.handed_in if work.handed_in and work.handed_in.number == each.number else None
            )
            untouched = each.number == 1 and not handed_in
            if untouched or not Party.from_key(made[0]).overlaps(party):
                continue
            needed = handed_in or each.number == work.current
            if made not in numbers or (needed and book.get(numbers[made]) is None):
                copy = replace(each, by=made[0], parent=None, step=each.changes, gesture="")
                book.add(copy, sparing=(own.current, current, given.number if given else 0))
                numbers[made] = bench.work.current
            if each.number == work.current:
                current = numbers[made]
            if handed_in and (given is None or handed_in.at > given.at):
                given = replace(handed_in, number=numbers[made])
    book.update(current=own.current, handed_in=given)
    with suppress(Refusal):  # A partner's start may differ in a control that is fixed.
        bench.go_back(current)
