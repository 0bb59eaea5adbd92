"""Long work in the background, for notebooks that use it. The labs have `labs.workers`."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from tablegames.engine import Refusal

T = TypeVar("T")

BATCH_SECONDS = 0.04
"""How long a batch should take, and so how long stale work can delay its replacement."""

log = logging.getLogger(__name__)


class Runner(Generic[T]):
    """Steps through one job at a time on a thread of its own.

    A job is an iterator that does a little work for each item. An item is a picture to `show`,
    or None for "nothing new". Starting a job drops the one before it. The item under way is still
    shown, or a slider in constant motion would never get a picture. The thread ends when the work
    does, and is a daemon, so it never keeps a kernel alive.

    `show` and `fail` are called on that thread with `lock` held. If they redraw a `Host`, it must
    be the store's lock, which a screen's actions hold: two locks could wait for each other.
    """

    def __init__(
        self, show: Callable[[T], None], fail: Callable[[str], None], lock: "threading.RLock"
    ) -> None:
        self._show = show
        self._fail = fail
        self._job: Iterator[T | None] | None = None
        self._working = False
        self._lock = threading.Condition(lock)

    def start(self, job: Iterator[T | None]) -> None:
        with self._lock:
            self._job = job
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="tablegames-runner", daemon=True).start()

    def cancel(self) -> None:
        with self._lock:
            self._job = None

    def wait(self, timeout: float | None = None) -> bool:
        """Block until there is no work left. False if the time ran out first."""
        with self._lock:
            return self._lock.wait_for(lambda: not self._working, timeout)

    def _work(self) -> None:
        while job := self._latest_job():
            try:
                self._step(job)
            except Refusal as refusal:
                self._end(job, str(refusal))
            except Exception as error:
                # Nobody is there to catch it, and a page that just stops explains nothing.
                log.exception("Background work failed")
                self._end(job, f"Something went wrong while working this out: {error}")

    def _latest_job(self) -> Iterator[T | None] | None:
        with self._lock:
            if self._job is None:
                self._working = False
                self._lock.notify_all()
            return self._job

    def _step(self, job: Iterator[T | None]) -> None:
        try:
            picture = next(job)
        except StopIteration:
            self._end(job)
            return
        with self._lock:
            if picture is not None and self._job is not None:
                self._show(picture)

    def _end(self, job: Iterator[T | None], failure: str = "") -> None:
        with self._lock:
            if job is not self._job:
                return
            self._job = None
            if failure:
                try:
                    self._fail(failure)
                except Exception:
                    log.exception("A failure could not be shown")


def batches(
    start: int, stop: int, *, first: int = 1, clock: Callable[[], float] = time.perf_counter
) -> Iterator[range]:
    """Split runs into ranges, each sized by how long the caller spent on the one before."""
    size = max(1, first)
    while start < stop:
        batch = range(start, min(start + size, stop))
        began = clock()
        yield batch
        took = max(clock() - began, 1e-6)
        size = max(1, int(len(batch) * min(BATCH_SECONDS / took, 8)))
        start = batch.stop
