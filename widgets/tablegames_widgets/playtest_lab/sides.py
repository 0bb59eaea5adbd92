"""Games under one set of rules are played once, for every comparison and curve that needs them."""

import threading
from concurrent.futures import Future
from functools import cache

import msgspec

from tablegames.games import GAMES
from tablegames.playtest_steps import play_on
from tablegames.simulation.playtest import Played, Side, side_of

from ..labs.workers import workers

SIDES_KEPT, BYTES_KEPT = 2000, 100_000_000
"""Room for a whole class's curves. A side that is dropped while it is in use starts again."""

_finding = threading.Lock()
_sides: "dict[bytes, SharedSide]" = {}
"""The one least lately asked for comes first."""


class SharedSide:
    def __init__(self, side: Side) -> None:
        self.side = side
        self._played: Played | None = None
        self._playing = threading.Lock()

    @property
    def count(self) -> int:
        return self._played.count if self._played else 0

    @property
    def size(self) -> int:
        return len(self._played.figures) if self._played else 0

    def past(self, count: int) -> Played:
        """More games than that, or all of them. It takes one step at most, so ask in order."""
        if self._played and count < self.count:
            return self._played
        with self._playing:  # Whoever held it may have played them meanwhile.
            if self._played is None or count >= self.count < self.side.games:
                self._played = _step(self.side, self._played)
            return self._played


def shared(side: Side) -> SharedSide:
    key = msgspec.json.encode(side)
    with _finding:  # Or two threads could each make one.
        if key not in _sides:
            _make_room()
        found = _sides[key] = _sides.pop(key, SharedSide(side))
        return found


@cache
def _warm_up(game: str) -> list[Future[Played]]:
    """Each process plays one game, and so loads all that the next will need."""
    return workers(True).warm_up(play_on, side_of(GAMES[game], games=1), None)


def _make_room() -> None:
    held = sum(each.size for each in _sides.values())
    while _sides and (len(_sides) >= SIDES_KEPT or held > BYTES_KEPT):
        held -= _sides.pop(next(iter(_sides))).size


def _step(side: Side, so_far: Played | None) -> Played:
    if so_far is None and not any(process.done() for process in _warm_up(side.game)):
        return play_on(side, None)  # A first picture does not wait for a process to start.
    return workers(True).in_a_process(play_on, side, so_far)
