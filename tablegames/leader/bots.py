"""Bots. Each sees one seat's view, and so never a mystery's rules."""

from collections.abc import Callable, Mapping
from random import Random

from tablegames.engine import Move, Refusal

from .moves import Send
from .orders import Hand
from .state import TURNS, Batch, Orders
from .view import LeaderView


def random_orders(hand: Hand, rng: Random) -> Orders:
    """Any legal orders, with the cards spread over the turns that are left."""
    locations, turns_left = list(hand.body), TURNS - hand.turn + 1
    place = []
    for colour in hand.colours:
        first, second = rng.sample(locations, 2)
        share = rng.choice((hand.allowance, rng.randint(1, hand.allowance - 1)))
        place += [Batch(colour, first, share), Batch(colour, second, hand.allowance - share)]
    colour, location = rng.choice(hand.colours), rng.choice(locations)
    doomed = rng.randint(0, hand.cells(colour, location)) if rng.random() < 0.1 else 0
    special = rng.choice(hand.specials) if hand.specials and rng.random() < 1 / 3 else None
    cards = hand.cards - bool(special and special.burn)
    played = [rng.choice(locations) for _ in range(cards) if rng.random() < 1 / turns_left]
    return Orders(tuple(place), (Batch(colour, location, doomed),), tuple(played), special)


def _bot(plan: Callable[[Hand, Random], Orders]) -> Callable[[LeaderView, Random], Move]:
    def bot(view: LeaderView, rng: Random) -> Move:
        if view.own is None or view.own.hand is None:
            raise Refusal("There are no orders to give just now.")
        return Send(plan(view.own.hand, rng))

    return bot


BOTS: Mapping[str, Callable[[LeaderView, Random], Move]] = {"random": _bot(random_orders)}
