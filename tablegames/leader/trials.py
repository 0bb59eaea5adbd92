"""Many quick games at once, of random play or of shrewd play, to judge a rule set.

They are played by the designer's numbers.
"""

import numpy as np
from numpy.typing import NDArray

from .body import empty_body
from .bots import WHIM
from .cells import COLOURS, VIRUS
from .house import DESIGNERS
from .rule_language import Rules
from .simulator.batches import simulate
from .simulator.interactions import interactions_for
from .simulator.kernel import Counts
from .verdict import survives

_TURNS, _CARDS = DESIGNERS.turns, DESIGNERS.stimulation_cards
_PLACES = len(empty_body())
_TESTES = list(empty_body()).index("testes")
_MEETINGS = np.array([interactions_for(cards) for cards in range(2 * _CARDS + 1)])

Leads = NDArray[np.float64]
"""By side, game and location: how far ahead that side expects to be."""


def random_play(rules: Rules, games: int, seed: int) -> float:
    """The share of games that the virus wins, when both sides place and stimulate at random."""
    rng = np.random.default_rng(seed)
    slots = _TURNS * _PLACES
    cards = rng.multinomial(2 * _CARDS, [1 / slots] * slots, games).reshape(games, _TURNS, _PLACES)
    meetings = _MEETINGS[cards]
    cells = np.zeros((games * _PLACES, len(COLOURS)), np.int64)
    for turn in range(_TURNS):
        cells += _scatter(DESIGNERS.allowance(turn + 1), games, rng)
        ends = meetings[:, turn].reshape(-1, 1)
        cells = simulate(cells, ends, rules, len(cells), seed, turn * len(cells))[:, 0]
    return 1 - float(survives(margins(cells).reshape(games, _PLACES).T).mean())


def shrewd_play(rules: Rules, games: int, seed: int) -> float:
    """The same share, when both sides play as `bots.shrewd_orders` does."""
    rng = np.random.default_rng(seed)
    cells: Counts = np.zeros((games, _PLACES, len(COLOURS)), np.int64)
    in_hand = np.full((2, games, 1), _CARDS)
    for turn in range(_TURNS):
        armies = np.stack([cells[..., : len(VIRUS)].sum(-1), cells[..., len(VIRUS) :].sum(-1)])
        placed, leads = _tip_the_balance(armies - armies[::-1], DESIGNERS.allowance(turn + 1), rng)
        cards = _press_home(armies[::-1], leads, in_hand)
        in_hand -= cards.sum(-1, keepdims=True)
        starts = (cells + placed).reshape(-1, len(COLOURS))
        ends = _MEETINGS[cards.sum(0)].reshape(-1, 1)
        cells = simulate(starts, ends, rules, len(starts), seed, turn * len(starts))
        cells = cells.reshape(placed.shape)
    # L15: a side plays its special if the virus seems to hold the Testes. Two cancel out.
    grow, castrate = leads[0, :, _TESTES] > 0, leads[1, :, _TESTES] <= 0
    final = margins(cells).T
    second_pair = final[_TESTES] * (grow & ~castrate)
    final[_TESTES] *= grow | ~castrate
    return 1 - float(survives([*final, second_pair]).mean())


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


def _tip_the_balance(
    ahead: Counts, allowance: int, rng: np.random.Generator
) -> tuple[Counts, Leads]:
    """Each half of a colour goes where it is likeliest to turn a loss into a win."""
    half, colours = allowance // 2, len(VIRUS)
    leads = ahead - colours * allowance / _PLACES + rng.normal(0, WHIM * allowance, ahead.shape)
    side, game = np.indices(ahead.shape[:2])
    order = rng.random((colours, *side.shape)).argsort(0) + colours * side
    placed = np.zeros((*ahead.shape[1:], len(COLOURS)), np.int64)
    for colour in [*order] * DESIGNERS.split:
        best = np.abs(leads + half / 2).argmin(-1)
        leads[side, game, best] += half
        placed[game, best, colour] += half
    return placed, leads


def _press_home(enemies: Counts, leads: Leads, in_hand: Counts) -> Counts:
    """A card wherever the enemy is well outnumbered, the most enemies first, while cards last."""
    winning = (enemies > 0) & (enemies < leads)
    rank = (-enemies * winning).argsort(kind="stable").argsort()
    cards: Counts = (winning & (rank < in_hand)).astype(np.int64)
    return cards
