"""Whole sides of a playtest, played by this process and by one more for each spare core.

The caller never waits for the others. It plays whatever they have not finished, so they can
only make it sooner. A game is the same wherever it is played.
"""

import signal
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from math import inf
from multiprocessing import current_process

from tablegames.engine import AnyGame

from .playtest import Played, Side, play_games

BATCH_GAMES = 20
WORTH_SECONDS = 0.5
"""Of work for each process. It takes about that long to start one."""
MOST_CORES = 8
IN_HAND = 3
"""Batches sent ahead to each process, so that it does not wait for the next."""
IDLE_SECONDS = 30
"""A process stays so long for another playtest."""


def play_sides(game: AnyGame, sides: Sequence[Side], cores: int = 1) -> list[Played]:
    batches = [
        (side, range(start, min(start + BATCH_GAMES, side.games)))
        for index, side in enumerate(sides)
        if side not in sides[:index]
        for start in range(0, side.games, BATCH_GAMES)
    ]
    most = 1 if current_process().daemon else MOST_CORES  # A pool's worker may start no others.
    parts = _play_batches(game, batches, min(cores, most))
    return [Played.joined([part for part in parts if part.side == side]) for side in sides]


def _play_batches(game: AnyGame, batches: list[tuple[Side, range]], cores: int) -> list[Played]:
    left = deque(enumerate(batches))
    done: dict[int, Played] = {}
    sent: dict[int, Future[Played]] = {}
    pool, helpers, quickest = None, 0, inf
    while left:
        number, batch = left.popleft()
        began = time.perf_counter()
        done[number] = play_games(game, *batch)
        quickest = min(quickest, time.perf_counter() - began)
        if pool is None and len(done) > 1:  # The first may have had libraries to load.
            helpers = min(cores - 1, int(quickest * len(left) / WORTH_SECONDS) - 1)
            pool = _processes(helpers) if helpers > 0 else None
        if pool is not None:
            wanted = IN_HAND * helpers - sum(not future.done() for future in sent.values())
            with suppress(BrokenExecutor):  # One has been killed, perhaps for want of memory.
                for _ in range(min(wanted, len(left))):
                    number, batch = left[0]
                    sent[number] = pool.submit(play_games, game, *batch)
                    left.popleft()
    for number, future in reversed(sent.items()):
        ready = future.done() and not future.exception()
        done[number] = future.result() if ready else play_games(game, *batches[number])
    return [done[number] for number in range(len(batches))]


def _processes(count: int) -> Executor:
    """Unlike the standard library's, these do not run the caller's script again as they start."""
    from loky import get_reusable_executor

    pool: Executor = get_reusable_executor(count, timeout=IDLE_SECONDS, initializer=_ignore_stop)
    return pool


def _ignore_stop() -> None:
    """Ctrl-C, and a notebook's stop button, reach the whole process group."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
