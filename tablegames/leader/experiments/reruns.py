"""Before and after: the same subject twice, with something changed."""

from dataclasses import dataclass

import numpy as np

from tablegames.engine import require

from ..cells import COLOURS
from .difference import Difference
from .results import Result, Row, how_often
from .subject import Runs, Subject, check_size


@dataclass(frozen=True, eq=False, repr=False)
class Rerun(Result):
    original: Subject
    changed: Subject
    seed: int
    before: Runs
    after: Runs

    @property
    def changes(self) -> list[str]:
        return self.changed.changes_from(self.original)

    @property
    def difference(self) -> Difference:
        return Difference.between(self.before, self.after)

    def findings(self) -> list[str]:
        outcome = self.original.outcome
        if not self.changes:
            return [f"{outcome} in {how_often(self.before.share)}."]
        return [
            f"After the change, {outcome.lower()} in {how_often(self.after.share)}.",
            f"Before it: {how_often(self.before.share)}.",
            self.difference.in_words(),
            f"Changed: {'; '.join(self.changes)}.",
        ]

    def rows(self) -> list[Row]:
        names = (f"{colour} {when}" for when in ("before", "after") for colour in COLOURS)
        counts = np.hstack([self.before.counts, self.after.counts]).tolist()
        return [["run", *names], *([number, *row] for number, row in enumerate(counts, 1))]


def rerun(
    original: Subject, changed: Subject | None = None, *, runs: int = 1000, seed: int = 1
) -> Rerun:
    """Run the original and a changed copy of it many times each, from the same seed."""
    subjects = [original] if changed is None else [original, changed]
    check_size(subjects, runs, seed)
    require(type(original) is type(subjects[-1]), "Compare two locations, or two games.")
    results = [subject.run(runs, seed) for subject in subjects]
    return Rerun(original, subjects[-1], seed, results[0], results[-1])
