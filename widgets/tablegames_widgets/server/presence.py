"""Who is connected, written to the store for the teacher's pages to show."""

from collections import Counter
from contextlib import suppress

from tablegames.engine import Refusal

from .. import site

Who = tuple[str, str]
"""A class's id and a pupil's."""

_sockets: Counter[Who] = Counter()


def moved(before: Who | None, after: Who | None) -> None:
    """One socket has opened, closed or changed hands."""
    for who, step in ((before, -1), (after, 1)):
        if who:
            _sockets[who] += step
            if not _sockets[who]:
                del _sockets[who]
            _write(who[0])


def reset() -> None:
    """A server that was killed left its last list behind."""
    for class_id in site.store().keys("presence"):
        _write(class_id)


def _write(class_id: str) -> None:
    here = sorted(pupil for their_class, pupil in _sockets if their_class == class_id)
    with suppress(Refusal):  # On a full disk, play matters and this list does not.
        if here:
            site.store().put("presence", class_id, here)
        else:
            site.store().delete("presence", class_id)
