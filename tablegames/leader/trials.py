"""Many quick games of random play at once, to judge a rule set. No specials are played."""

import numpy as np

from .batches import simulate
from .body import empty_body
from .cells import COLOURS, VIRUS
from .interaction_rules import Rules
from .interactions import interactions_for
from .kernel import Counts
from .orders import CELLS_A_TURN
from .state import CARDS, TURNS
from .verdict import survives

_PLACES = len(empty_body())


def virus_wins(rules: Rules, games: int, seed: int) -> float:
    """The share of games that the virus wins, when both sides place and stimulate at random."""
    rng = np.random.default_rng(seed)
    slots = TURNS * _PLACES
    cards = rng.multinomial(2 * CARDS, [1 / slots] * slots, games).reshape(games, TURNS, _PLACES)
    meetings = np.array([interactions_for(count) for count in range(2 * CARDS + 1)])[cards]
    cells = np.zeros((games * _PLACES, len(COLOURS)), np.int64)
    for turn in range(TURNS):
        cells += _scatter(CELLS_A_TURN * (turn + 1), games, rng)
        ends = meetings[:, turn].reshape(-1, 1)
        cells = simulate(cells, ends, rules, len(cells), seed, turn * len(cells))[:, 0]
    return 1 - float(survives(margins(cells).reshape(games, _PLACES).T).mean())


def stirred(rules: Rules, seed: int, runs: int = 600) -> float:
    """The share of locations, holding up to 50 of each colour, that three cards turn round."""
    cells = np.random.default_rng(seed).integers(0, 51, (runs, len(COLOURS)))
    ends = simulate(cells, [interactions_for(0), interactions_for(3)], rules, runs, seed)
    plain, stimulated = margins(ends).T
    return float(np.mean(plain * stimulated < 0))


def margins(cells: Counts) -> Counts:
    """`body.margin`, for an array whose last axis is the six colours."""
    lead: Counts = cells[..., : len(VIRUS)].sum(-1) - cells[..., len(VIRUS) :].sum(-1)
    return lead


def _scatter(allowance: int, games: int, rng: np.random.Generator) -> Counts:
    """Each colour goes whole to one location, or as often is split between two."""
    shape = games, len(COLOURS)
    share = np.where(rng.random(shape) < 0.5, allowance, rng.integers(1, allowance, shape))
    placed = np.zeros((games, _PLACES, len(COLOURS)), np.int64)
    game, colour = np.indices(shape)
    first = rng.integers(0, _PLACES, shape)
    placed[game, first, colour] = share
    placed[game, (first + rng.integers(1, _PLACES, shape)) % _PLACES, colour] = allowance - share
    return placed.reshape(-1, len(COLOURS))
