"""Runs a few at a time, so that a class can take turns and each pupil sees something soon."""

from collections.abc import Sequence

from .subject import Runs, Subject

FIRST_STEP = 1_000_000
"""In interactions, as is `STEP`."""
STEP = 6_000_000
WATCHED = 1000
"""The runs whose paths are kept. More would fill the memory, and draw the same picture."""

Trial = tuple[Subject, int]
"""What to run, and from which seed."""


def batch(left: int, interactions: int, step: int = STEP) -> int:
    """How many of the runs that are left fit in a step: one, however long it is, or more."""
    return min(left, max(1, step // interactions))


def more_runs(trials: Sequence[Trial], so_far: Sequence[Runs], runs: int) -> list[Runs]:
    """Each trial a step nearer to `runs`, by the very runs that one call to `run` would make."""
    done = len(so_far[0].happened) if so_far else 0
    each = sum(subject.interactions for subject, _ in trials)
    size = batch(runs - done, each, STEP if done else FIRST_STEP)
    new = [subject.run(size, seed, first=done) for subject, seed in trials]
    return list(map(_joined, so_far, new)) if so_far else new


def _joined(earlier: Runs, later: Runs) -> Runs:
    import numpy as np

    paths = earlier.paths
    if len(paths) < WATCHED:
        parts = paths, later.paths[: WATCHED - len(paths)]
        narrowest = np.min_scalar_type(-1 - max(int(part.max()) for part in parts))
        paths = np.concatenate(parts, dtype=narrowest)
    happened = np.concatenate([earlier.happened, later.happened])
    return Runs(paths, earlier.moments, happened, earlier.short + later.short)
