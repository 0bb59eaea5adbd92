"""One extra cell beside a new seed.

With the same seed, an extra cell changes which cells meet from then on, much as a new seed does.
So runs that part company prove little alone: the odds have to be compared too.
"""

from dataclasses import dataclass

from tablegames.simulation.shares import per_cent

from ..simulator.interactions import MAX_SEED
from .difference import Difference
from .results import Result, Row, shortfall
from .steps import Trial, more_runs
from .subject import Runs, Subject, check_size


@dataclass(frozen=True, eq=False, repr=False)
class Chaos(Result):
    subject: Subject
    cell: str
    seed: int
    original: Runs
    extra_cell: Runs
    new_seed: Runs

    @property
    def cell_effect(self) -> Difference:
        return Difference.between(self.original, self.extra_cell)

    @property
    def seed_effect(self) -> Difference:
        return Difference.between(self.original, self.new_seed)

    @property
    def trials(self) -> dict[str, Runs]:
        return {
            "Original": self.original,
            "One extra cell": self.extra_cell,
            "New seed": self.new_seed,
        }

    def gap(self, runs: Runs) -> list[float]:
        """At each moment, by how many cells a run differs from its original, on average."""
        apart = abs(runs.paths - self.original.paths)
        gaps: list[float] = apart.reshape(*apart.shape[:2], -1).sum(axis=2).mean(axis=0).tolist()
        return gaps

    def findings(self) -> list[str]:
        cell, seed = self.cell_effect, self.seed_effect
        original, extra, again = (per_cent(runs.share.value) for runs in self.trials.values())
        found = [
            self._headline(),
            f"Run by run, one extra cell ({self.cell}) changes the result in "
            f"{per_cent(cell.flipped)} of {cell.runs:,} runs. "
            f"A new seed changes it in {per_cent(seed.flipped)}.",
            f"{self.subject.outcome} in {original} of the original runs, and in {extra} with "
            f"the extra cell. {cell.in_words()}",
            f"With a new seed it is {again}. A seed cannot change the true chance, "
            "so any difference there is luck.",
        ]
        if cell.gained and cell.lost:
            found.append(
                "Even with the same seed, an extra cell changes who meets whom from then on. "
                "So one changed run does not show that the cell helped either side."
            )
        trials = self.trials.values()
        return found + shortfall(sum(runs.short for runs in trials), len(trials) * cell.runs)

    def rows(self) -> list[Row]:
        columns = (runs.happened.astype(int).tolist() for runs in self.trials.values())
        return [
            ["run", *(f"{self.subject.outcome}: {name.lower()}" for name in self.trials)],
            *([number, *row] for number, row in enumerate(zip(*columns, strict=True), 1)),
        ]

    def _headline(self) -> str:
        if self.cell_effect.more_than_luck:
            return "One extra cell changes the odds."
        if self.cell_effect.flipped:
            return "One extra cell changes some runs, but makes no clear change to the odds."
        if self.seed_effect.flipped:
            return "A new seed changed some results. One extra cell changed none."
        return "Neither one extra cell nor a new seed changed any result."


def chaos(subject: Subject, cell: str = "black", *, runs: int = 1000, seed: int = 1) -> Chaos:
    """Run it as it is, with one extra cell and the same seed, and with only a new seed."""
    runs, seed = check_size([subject] * 3, runs, seed)
    trials = (each.run(runs, luck) for each, luck in _trials(subject, cell, seed))
    return Chaos(subject, cell, seed, *trials)


def chaos_further(so_far: Chaos | None, subject: Subject, cell: str, runs: int, seed: int) -> Chaos:
    """One short step towards what `chaos` gives."""
    runs, seed = check_size([subject] * 3, runs, seed)
    done = [*so_far.trials.values()] if so_far else []
    return Chaos(subject, cell, seed, *more_runs(_trials(subject, cell, seed), done, runs))


def _trials(subject: Subject, cell: str, seed: int) -> list[Trial]:
    another = (seed + 1) % (MAX_SEED + 1)
    return [(subject, seed), (subject.with_extra_cell(cell), seed), (subject, another)]
