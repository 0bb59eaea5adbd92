"""Runs a few at a time, so that a class can take turns and each pupil sees something soon."""

from collections.abc import Iterator, Sequence

import numpy as np

from .subject import Runs, Subject

FIRST_STEP = 1_000_000
"""In interactions. Each step is twice the last, up to `LONGEST_STEP`."""
LONGEST_STEP = 8_000_000
WATCHED = 1000
"""The runs whose paths are kept. More would fill the memory, and draw the same picture."""

Trial = tuple[Subject, int]
"""What to run, and from which seed."""


def batches(runs: int, interactions: int, first_step: int = FIRST_STEP) -> Iterator[range]:
    """The numbers of the runs in each step. A step has one run, however long that is."""
    done, step = 0, first_step
    while done < runs:
        batch = range(done, min(runs, done + max(1, step // interactions)))
        yield batch
        done, step = batch.stop, min(2 * step, LONGEST_STEP)


def side_by_side(trials: Sequence[Trial], runs: int) -> Iterator[list[Runs]]:
    """Each trial's runs so far. They are the very runs that one call to `run` would make."""
    so_far: list[Runs] = []
    for batch in batches(runs, sum(subject.interactions for subject, _ in trials)):
        new = [subject.run(len(batch), seed, first=batch.start) for subject, seed in trials]
        so_far = list(map(_joined, so_far, new)) if so_far else new
        yield so_far


def _joined(earlier: Runs, later: Runs) -> Runs:
    more = later.paths[: max(0, WATCHED - len(earlier.paths))]
    return Runs(
        np.concatenate([earlier.paths, more]) if len(more) else earlier.paths,
        earlier.moments,
        np.concatenate([earlier.happened, later.happened]),
        earlier.short + later.short,
    )
