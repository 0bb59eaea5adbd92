"""Whether a twin's one extra cell changed the odds, or only the run that was watched."""

from tablegames.engine import Value
from tablegames.simulation.shares import Share, per_cent

from ..cells import Cells, Colour
from ..rule_language import Rules
from ..simulator.interactions import interact, interactions_for
from ..simulator.meetings import Film, with_extra
from ..simulator.summary import virus_majority
from ..verdict import owner
from .difference import Difference

RUNS, FEWEST_RUNS = 2000, 200
MEETINGS_A_STEP, MEETINGS_IN_ALL = 5_000_000, 500_000_000
"""For each twin. Long turns get fewer runs, and the sentence says how many."""
CLEAR = 0.01
"""The whole 95% interval must lie beyond this, or one pupil in twenty would get a false alarm."""


class TwinOdds(Value):
    """How often the virus ends ahead, without the extra cell and with it."""

    without: Share
    difference: Difference
    wanted: int
    """How many runs of each twin there will be."""

    @property
    def with_extra(self) -> Share:
        change = self.difference.gained - self.difference.lost
        return Share(self.without.hits + change, self.without.runs)

    @property
    def progress(self) -> float:
        return self.without.runs / self.wanted

    @property
    def done(self) -> bool:
        return self.without.runs == self.wanted

    @property
    def changed(self) -> bool:
        return self.difference.low > CLEAR or self.difference.high < -CLEAR

    def sentence(self, twins: Film) -> str:
        if not self.done:  # A verdict at every step would give luck many tries at a false one.
            return "Checking the odds with many more runs…"
        cell, runs = f"One extra {twins.extra} cell", f"{self.without.runs:,} runs"
        shares = (
            f"the virus ends ahead in {per_cent(self.without.value)} without it "
            f"and {per_cent(self.with_extra.value)} with it"
        )
        if self.changed:
            return f"{cell} changed the odds: in {runs}, {shares}."
        first, second = map(owner, twins.ends)
        if first == second:
            found = "did not change who won this run, nor the odds"
        else:
            found = "changed who won this run, but not the odds"
        return f"{cell} {found}, as far as {runs} can tell: {shares}."


def twin_odds(
    cells: Cells,
    rules: Rules,
    stimulation: int,
    seed: int,
    extra: Colour,
    so_far: TwinOdds | None = None,
) -> TwinOdds:
    """One short step of runs, added to those so far. Call it again until it is `done`."""
    meetings = interactions_for(stimulation)
    wanted = max(FEWEST_RUNS, min(RUNS, MEETINGS_IN_ALL // meetings))
    first, won, gained, lost = (0, 0, 0, 0)
    if so_far:
        first, won = so_far.without.runs, so_far.without.hits
        gained, lost = so_far.difference.gained, so_far.difference.lost
    stop = min(first + MEETINGS_A_STEP // meetings, wanted)
    was, now = (
        virus_majority(interact(start, rules, stimulation, stop - first, seed, first_run=first))
        for start in (cells, with_extra(cells, extra))
    )
    difference = Difference(gained + int((now & ~was).sum()), lost + int((was & ~now).sum()), stop)
    return TwinOdds(Share(won + int(was.sum()), stop), difference, wanted)
