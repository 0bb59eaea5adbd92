"""The chance of a virus majority at every number of Stimulation cards, a little at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from tablegames.leader import Colour, Rules, by_stimulation, interactions_for, virus_majority
from tablegames.leader.simulator.interactions import MAX_STIMULATION
from tablegames.simulation.shares import Share
from tablegames.simulation.steps import a_short_while

from .settings import Settings

STAGES = (3, 6, 9, MAX_STIMULATION)
"""It is worked out up to each of these in turn: the cheap end first, for 14% more work."""
BATCH = 2_048_000
"""Meetings in one call of the kernel: one run at 12 cards, and 30 ms at worst."""


def runs_in_a_batch(stimulation: int) -> int:
    return BATCH // interactions_for(stimulation)


@dataclass(frozen=True)
class Curve:
    shares: Mapping[int, Share] = field(default_factory=dict)
    progress: float = 0


def known_curve(settings: Settings) -> Curve:
    """As far as anyone has got with these rules and cells, so moving the cards restarts nothing."""
    return _shelf_for(settings)[0]


def sharper_curve(settings: Settings) -> Curve:
    shelf = _shelf_for(settings)
    curve = shelf[0]
    for _ in a_short_while(0, len(STAGES) * settings.runs):
        if curve.progress == 1:
            break
        curve = _one_batch_on(curve, settings)
    # Two threads may have been at it. A seed fixes every run, so the further is simply better.
    shelf[0] = max(shelf[0], curve, key=lambda each: each.progress)
    return shelf[0]


def _one_batch_on(curve: Curve, s: Settings) -> Curve:
    shares = dict(curve.shares)

    def runs_at(level: int) -> int:
        return shares[level].runs if level in shares else 0

    top = next(top for top in STAGES if runs_at(top) < s.runs)
    done = runs_at(top)
    runs = min(runs_in_a_batch(top), s.runs - done)
    ends = by_stimulation(s.cells, s.rules, top, runs, s.seed, first_run=done)
    for level, hits in enumerate(virus_majority(ends).sum(axis=0).tolist()):
        if runs_at(level) == done:
            shares[level] = Share(hits + (shares[level].hits if done else 0), done + runs)
    work = sum(runs_at(top) * interactions_for(top) for top in STAGES)
    return Curve(shares, work / (s.runs * sum(map(interactions_for, STAGES))))


def _shelf_for(s: Settings) -> list[Curve]:
    return _shelf(s.rules, tuple(s.cells.items()), s.runs, s.seed)


@lru_cache(maxsize=512)
def _shelf(
    rules: Rules, cells: tuple[tuple[Colour, int], ...], runs: int, seed: int
) -> list[Curve]:
    return [Curve()]
