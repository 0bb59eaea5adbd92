"""Long work cut into short steps, so that many people can take turns at one processor."""

import time
from collections.abc import Callable, Iterator

STEP_SECONDS = 0.02


def a_short_while(
    start: int, stop: int, clock: Callable[[], float] = time.perf_counter
) -> Iterator[int]:
    """Count from `start` towards `stop` until a step's time is up. There is always a first."""
    until = clock() + STEP_SECONDS
    for number in range(start, stop):
        yield number
        if clock() >= until:
            return
