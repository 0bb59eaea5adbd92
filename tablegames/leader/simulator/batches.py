"""Many runs of the kernel, in batches short enough to interrupt and to share between cores."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import ArrayLike

from tablegames.simulation.processors import processors

from ..rule_language import Rules
from .kernel import Counts, Job, run_batch
from .tables import tabulate

BATCH = 32 * 2_048_000
"""Interactions in a batch: under a second at worst. Ctrl-C is heard between batches."""
WORTH_A_THREAD = 4_000_000  # With fewer interactions, starting one costs what it saves.
MAX_THREADS = 8  # A shared server with no quotas has other users.


def simulate(
    starts: ArrayLike,
    moments: ArrayLike,
    rules: Rules,
    runs: int,
    seed: int,
    first_run: int = 0,
    *,
    threads: int | None = None,
    leap_below: float | None = None,
) -> Counts:
    """Each run's counts after each of its moments, shaped (runs, moments, 6).

    `starts` holds six counts, and `moments` rising numbers of interactions. Each is one row for
    all the runs, or a row for each. Callers check the values: see `interactions.py`.
    """
    start_rows, moment_rows = _rows(starts, runs), _rows(moments, runs)
    if start_rows.shape[1] != 6:
        raise ValueError("A start is six counts.")
    paths = np.empty((runs, moment_rows.shape[1], 6), np.int64)
    if leap_below is None:
        # A look's cost over a leap's, as measured. A leap has every rule to add up.
        leap_below = 3.5 / (12 + len(rules.lines))
    job = Job(
        start_rows,
        moment_rows,
        paths,
        tabulate(rules),
        np.uint64(seed),
        first_run,
        float(leap_below),
    )

    longest = max(int(moment_rows.max()), 1)
    worthwhile = min(MAX_THREADS, runs * longest // WORTH_A_THREAD)
    threads = threads or (min(worthwhile, processors()) if worthwhile > 1 else 1)
    size = max(1, min(BATCH // longest, -(-runs // threads)))

    def run_from(first: int) -> None:
        run_batch(job, first, min(first + size, runs))

    if threads == 1:
        for first in range(0, runs, size):
            run_from(first)
    else:
        pool = ThreadPoolExecutor(threads)
        try:
            list(pool.map(run_from, range(0, runs, size)))
        finally:
            pool.shutdown(cancel_futures=True)
    return paths


def _rows(values: ArrayLike, runs: int) -> Counts:
    # Always a fresh array of one layout: numba would compile again for any other.
    rows = np.array(values, np.int64, order="C", ndmin=2)
    if rows.ndim != 2 or len(rows) not in (1, runs):
        raise ValueError("Give one row for all the runs, or a row for each.")
    return rows
