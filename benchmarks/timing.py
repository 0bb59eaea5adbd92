"""Timing for side-by-side ratios, on a machine that may be busy with other things."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil


def side_by_side(
    *tasks: Callable[[], object], rounds: int = 7, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Each task's median seconds. They take turns, so that a slow spell slows them all."""
    seconds: list[list[float]] = [[] for _ in tasks]
    for _ in range(rounds):
        for task, taken in zip(tasks, seconds, strict=True):
            start = clock()
            task()
            taken.append(clock() - start)
    return [statistics.median(taken) for taken in seconds]


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keep this process to so many cores. macOS cannot, but CPU time counts every thread."""
    process = psutil.Process()
    if not hasattr(process, "cpu_affinity"):
        yield
        return
    allowed = process.cpu_affinity()
    process.cpu_affinity(allowed[:count])
    try:
        yield
    finally:
        process.cpu_affinity(allowed)
