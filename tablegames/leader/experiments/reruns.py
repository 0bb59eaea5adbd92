"""Before and after: the same subject twice, with something changed."""

from dataclasses import dataclass
from reprlib import repr as brief

from tablegames.engine import require
from tablegames.simulation.shares import Share

from ..body import LOCATIONS, Location
from ..cells import COLOURS, whole_number
from .difference import Difference
from .game import FinishedGame
from .results import Result, Row, from_and_to, how_often, shortfall
from .steps import more_runs
from .subject import Runs, Subject, check_size, sides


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
        change, before, after = self.difference, self.before.share, self.after.share
        was, now = from_and_to(before, after, change.more_than_luck)
        if change.more_than_luck:
            headline = f"Now {outcome.lower()} {'more' if change.value > 0 else 'less'} often."
        else:
            headline = f"No clear change in how often {outcome.lower()}."
        return [
            headline,
            f"From {was} to {now} of {after.runs:,} runs. {change.in_words()}",
            f"Changed: {'; '.join(self.changes)}.",
        ]

    def rows(self) -> list[Row]:
        names = (f"{colour} {when}" for when in ("before", "after") for colour in COLOURS)
        pairs = zip(self.before.counts.tolist(), self.after.counts.tolist(), strict=True)
        return [["run", *names], *([n, *was, *now] for n, (was, now) in enumerate(pairs, 1))]


@dataclass(frozen=True, eq=False, repr=False)
class GameRerun(Rerun):
    original: FinishedGame

    @property
    def locations(self) -> list[Location]:
        """Every one that existed at some time."""
        seen = {location for turn in self.original.leader.turns for location in turn.body}
        return [location for location in LOCATIONS if location in seen]

    def held(self, location: str, turn: int | None = None) -> tuple[Share, Share]:
        """Before and after: how often the antibodies hold it after a turn, or the last."""
        name = str(location).strip().lower()
        require(
            name in self.locations,
            f"This game has no {brief(location)}. Choose from {', '.join(self.locations)}.",
        )
        last, row = self.original.house.turns, LOCATIONS.index(name)
        turn = last if turn is None else whole_number(turn, "The turn", 0, last)
        before, after = (sides(runs.paths[:, turn, row]) for runs in (self.before, self.after))
        return Share.of(before[:, 1] > before[:, 0]), Share.of(after[:, 1] > after[:, 0])

    def findings(self) -> list[str]:
        short = self.before.short + self.after.short
        return [*super().findings(), *shortfall(short, 2 * self.before.share.runs)]

    def rows(self) -> list[Row]:
        means = (f"mean {colour}" for colour in COLOURS)
        rows: list[Row] = [["turn", "location", "when", "antibodies ahead", *means]]
        trials = {"before": self.before, "after": self.after}
        for number, turn in enumerate(self.original.leader.turns, 1):
            for location in turn.body:
                held = self.held(location, number)
                for (when, runs), share in zip(trials.items(), held, strict=True):
                    mean = runs.paths[:, number, LOCATIONS.index(location)].mean(axis=0).round(2)
                    rows.append([number, location, when, share.value, *mean.tolist()])
        return rows


def rerun(
    original: Subject, changed: Subject | None = None, *, runs: int = 1000, seed: int = 1
) -> Rerun:
    """Run the original and a changed copy of it many times each, from the same seed."""
    subjects = [original] if changed is None else [original, changed]
    runs, seed = check_size(subjects, runs, seed)
    require(type(original) is type(subjects[-1]), "Compare two locations, or two games.")
    subjects[-1].changes_from(original)  # It refuses two different games.
    results = [subject.run(runs, seed) for subject in subjects]
    if isinstance(original, FinishedGame):
        return GameRerun(original, subjects[-1], seed, results[0], results[-1])
    return Rerun(original, subjects[-1], seed, results[0], results[-1])


def rerun_further(
    so_far: GameRerun | None, original: FinishedGame, changed: FinishedGame, runs: int, seed: int
) -> GameRerun:
    """One short step towards what `rerun` gives."""
    games = [original, changed] if changed.changes_from(original) else [original]
    runs, seed = check_size(games, runs, seed)
    done = [so_far.before, so_far.after] if so_far else []
    results = more_runs([(game, seed) for game in games], done, runs)
    return GameRerun(original, changed, seed, results[0], results[-1])
