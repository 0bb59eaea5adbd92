"""The queue at which everybody's results are worked out, a short step at a time."""

import hashlib
import logging
import math
import pickle
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from tablegames.engine import Refusal
from tablegames.simulation.background import background_processes, background_threads
from tablegames.simulation.processors import processors

from ..web import pulses
from .kind import R, S
from .records import Summary

MOST_WORKERS = 4
CACHE_BYTES = 32_000_000
CACHE_JOBS = 500
UNWATCHED_SECONDS = 2.0
"""How long work goes on after it was last asked for, if no page follows it."""
PICTURE_SECONDS = 0.3
PICTURES_A_SECOND = 15
"""Of those between a first and a last: the least gap on one page, and the most for all pages."""

LEAD_SECONDS, FIRST_PICTURE_LEAD_SECONDS = 0.5, 3.0
"""How much more work an owner may have had than the least served, and still be given a turn."""
DEAREST_STEP_SECONDS = 1.0
"""A longer one was probably loading a library, which is for everyone."""

log = logging.getLogger("tablegames")


T = TypeVar("T")
Asked = TypeVar("Asked", contravariant=True)


class Task(Protocol[Asked, R]):
    """As much of a `LabKind` as it takes to work out its results."""

    @property
    def name(self) -> str: ...

    @property
    def sharpen(self) -> Callable[[Asked, R | None], R]: ...

    @property
    def summary(self) -> Callable[[Asked, R], Summary]: ...

    def write(self, settings: Asked) -> msgspec.Raw: ...


def digest(kind: Task[S, R], settings: S) -> str:
    return hashlib.sha256(kind.write(settings)).hexdigest()[:32]


@dataclass(frozen=True)
class Run(Generic[S, R]):
    """A result so far, which never parts from the settings that made it."""

    settings: S
    digest: str
    result: R | None = None
    summary: Summary | None = None
    failure: str = ""

    @property
    def progress(self) -> float:
        return 0 if self.result is None else self.result.progress

    @property
    def over(self) -> bool:
        return self.progress >= 1 or bool(self.failure)


class Job(Generic[S, R]):
    """The work on one lab's settings, shared by all who ask for them."""

    def __init__(self, kind: Task[S, R], settings: S) -> None:
        self.kind = kind
        self.run: Run[S, R] = Run(settings, digest(kind, settings))
        self.topic = f"job/{kind.name}/{self.run.digest}"
        self.size = 0
        self.asked_at = self.shown_at = 0.0

    @property
    def blank(self) -> bool:
        return self.run.result is None

    @property
    def wanted(self) -> bool:
        recent = time.monotonic() - self.asked_at < UNWATCHED_SECONDS
        return not self.run.over and (recent or pulses.is_followed(self.topic))


class Workers:
    """Owners take turns, and everyone has a first picture before anyone has a sharper one.

    First pictures have threads of their own, so they do not wait for a step that is under way.
    Whoever asks for slow steps, or for first pictures without end, waits for the rest to catch up.
    """

    def __init__(
        self,
        size: int,
        processes: Callable[[int], Executor] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._size = size
        self._clock = clock
        self._threads = background_threads(2 * size)
        self._new_processes = processes
        self._processes: Executor | None = None
        self._under_way: set[Job[Any, Any]] = set()
        self._queue: dict[str, Sequence[Job[Any, Any]]] = {}
        """By owner. Whoever has waited longest comes first."""
        self._leads: dict[str, float] = {}
        """By owner: the seconds of work that they have had, beyond the least served."""
        self._jobs: dict[str, Job[Any, Any]] = {}
        """By topic. The one least lately asked for comes first."""
        self._changed = threading.Condition()

    def job(self, kind: Task[S, R], settings: S) -> Job[S, R]:
        new = Job(kind, settings)
        with self._changed:
            job = self._jobs[new.topic] = self._jobs.pop(new.topic, new)
            self._forget_oldest()
            return job

    def ask(self, owner: str, jobs: Sequence[Job[Any, Any]]) -> None:
        """These take the place of whatever this owner asked for before."""
        with self._changed:
            self._queue[owner] = jobs
            for job in jobs:
                job.asked_at = time.monotonic()
            self._give_turns()

    def retry(self, job: Job[Any, Any]) -> None:
        with self._changed:
            if job.run.failure:
                job.run = replace(job.run, failure="")

    def wait(
        self,
        job: Job[S, R],
        seconds: float,
        enough: Callable[[Run[S, R]], bool] = lambda run: run.over,
    ) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: enough(job.run), seconds)

    def in_a_process(self, step: Callable[..., T], *arguments: object) -> T:
        """Wait for one step, so only from a worker's thread."""
        pool = self._pool()
        try:
            return _submit(pool, step, *arguments).result()
        except BrokenExecutor:
            with self._changed:
                if self._processes is pool:
                    self._processes = None
            raise

    def warm_up(self, step: Callable[..., T], *arguments: object) -> list[Future[T]]:
        """Start the processes now, with a step for each to take."""
        return [_submit(self._pool(), step, *arguments) for _ in range(self._size)]

    def _give_turns(self) -> None:
        self._queue = {
            owner: wanted
            for owner, jobs in self._queue.items()
            if (wanted := [job for job in jobs if job.wanted])
        }
        least = min((self._leads.get(owner, 0) for owner in self._queue), default=math.inf)
        self._leads = {owner: lead - least for owner, lead in self._leads.items() if lead > least}
        asked = self._due()
        blank = any(job.blank for job in asked)
        free = self._size - sum(job.blank == blank for job in self._under_way)
        ready = [job for job in asked if job.blank == blank and job not in self._under_way]
        for job in ready[:free]:
            self._under_way.add(job)
            owners = [owner for owner, jobs in self._queue.items() if job in jobs]
            for owner in owners:
                self._queue[owner] = self._queue.pop(owner)
            # A task for each step, since Python waits for the tasks under way before it exits.
            with suppress(RuntimeError):  # It is exiting, and takes no more.
                self._threads.submit(self._take_turn, job, owners)

    def _due(self) -> list[Job[Any, Any]]:
        """In turn. Those who are far ahead have only the workers that nobody else wants."""
        asked = [(owner, job) for owner, jobs in self._queue.items() for job in jobs]
        fair = [
            job
            for owner, job in asked
            if self._leads.get(owner, 0)
            <= (FIRST_PICTURE_LEAD_SECONDS if job.blank else LEAD_SECONDS)
        ]
        spare = self._under_way.issuperset(fair)
        return list(dict.fromkeys([job for _, job in asked] if spare else fair))

    def _take_turn(self, job: Job[Any, Any], owners: Sequence[str]) -> None:
        first, began = job.blank, self._clock()
        run = self._step(job)
        cost = min(self._clock() - began, DEAREST_STEP_SECONDS) / len(owners)
        with self._changed:
            self._leads |= {owner: self._leads.get(owner, 0) + cost for owner in owners}
            job.run = run
            self._under_way.remove(job)
            gap = max(PICTURE_SECONDS, len(self._queue) / PICTURES_A_SECOND)
            if first or run.over or time.monotonic() - job.shown_at >= gap:
                job.shown_at = time.monotonic()
                pulses.pulse(job.topic)
            self._changed.notify_all()
            self._give_turns()

    def _step(self, job: Job[S, R]) -> Run[S, R]:
        run = job.run
        try:
            result = self._sharpen(job.kind, run)
            job.size = _bytes_in(result)
            return replace(run, result=result, summary=job.kind.summary(run.settings, result))
        except Refusal as refusal:
            failure = str(refusal)
        except BrokenExecutor:
            failure = "The computer stopped this work, perhaps for want of memory."
        except Exception as error:
            # Nobody is there to catch it, and a page that just stops explains nothing.
            log.exception("A lab's result could not be worked out")
            failure = f"Something went wrong while working this out: {error}"
        return Run(run.settings, run.digest, failure=failure)

    def _sharpen(self, kind: Task[S, R], run: Run[S, R]) -> R:
        if self._new_processes is None:
            return kind.sharpen(run.settings, run.result)
        return self.in_a_process(kind.sharpen, run.settings, run.result)

    def _pool(self) -> Executor:
        assert self._new_processes
        with self._changed:
            self._processes = self._processes or self._new_processes(self._size)
            return self._processes

    def _forget_oldest(self) -> None:
        """A small result goes only when there are too many: a long sweep's is small."""
        held = sum(job.size for job in self._jobs.values())
        for job in list(self._jobs.values())[:-1]:
            too_large = held > CACHE_BYTES and job.size > CACHE_BYTES / CACHE_JOBS
            if too_large or len(self._jobs) > CACHE_JOBS:
                held -= self._jobs.pop(job.topic).size


def _submit(pool: Executor, step: Callable[..., T], *arguments: object) -> Future[T]:
    try:
        return pool.submit(step, *arguments)
    except BrokenExecutor:
        raise
    except RuntimeError:  # Python is exiting, and has shut the pool down before our threads.
        raise Refusal("The server is stopping.") from None


def _bytes_in(result: object) -> int:
    arrays: list[pickle.PickleBuffer] = []  # Measured where they lie, and not copied.
    rest = pickle.dumps(result, protocol=5, buffer_callback=arrays.append)
    return len(rest) + sum(memoryview(array).nbytes for array in arrays)


@cache
def workers(in_processes: bool, /) -> Workers:
    """This process's own."""
    size = min(processors(), MOST_WORKERS)
    return Workers(size, background_processes if in_processes else None)
