"""Bots. Each sees one seat's view, and so never a mystery's rules."""

from collections.abc import Callable, Mapping
from random import Random

from tablegames.engine import Move, Refusal

from .body import Location, cells_of, margin, other
from .moves import Send
from .orders import Hand, even_shares
from .specials import after_specials
from .state import Batch, Orders, Special
from .view import LeaderView

WHIM = 0.15
"""How far the shrewd bot misjudges a lead, as a share of its allowance: it is less predictable."""


def random_orders(hand: Hand, rng: Random) -> Orders:
    """Any legal orders, with the cards spread over the turns that are left."""
    locations, turns_left = list(hand.body), hand.house.turns - hand.turn + 1
    place = []
    for colour in hand.colours:
        *others, last = rng.sample(locations, hand.house.split)
        left = hand.allowance
        for location in others:
            share = rng.choice((left, rng.randint(1, left - 1))) if left > 1 else left
            place.append(Batch(colour, location, share))
            left -= share
        place.append(Batch(colour, last, left))
    colour, location = rng.choice(hand.colours), rng.choice(locations)
    doomed = rng.randint(0, hand.cells(colour, location)) if rng.random() < 0.1 else 0
    special = rng.choice(hand.specials) if hand.specials and rng.random() < 1 / 3 else None
    cards = hand.cards - bool(special and special.burn)
    played = [rng.choice(locations) for _ in range(cards) if rng.random() < 1 / turns_left]
    return Orders(tuple(place), (Batch(colour, location, doomed),), tuple(played), special)


def shrewd_orders(hand: Hand, rng: Random) -> Orders:
    """Send each share of a colour where it is likeliest to tip the balance. It knows no rules."""
    sign = 1 if hand.side == "virus" else -1
    # The other side's cells are expected evenly.
    expected, whim = len(hand.colours) * hand.allowance / len(hand.body), WHIM * hand.allowance
    leads = {
        location: sign * margin(row) - expected + rng.gauss(0, whim)
        for location, row in hand.body.items()
    }
    colours, place = rng.sample(hand.colours, len(hand.colours)), []
    for share in even_shares(hand.allowance, hand.house.split):
        off_balance = {at: abs(lead + share / 2) for at, lead in leads.items()}
        for colour in colours:
            best = min(off_balance, key=off_balance.__getitem__)
            leads[best] += share
            off_balance[best] = abs(leads[best] + share / 2)
            place.append(Batch(colour, best, share))
    special = _last_word(hand, leads)
    cards = hand.cards - bool(special and special.burn)
    return Orders(tuple(place), (), _press_home(hand, leads)[:cards], special)


def _press_home(hand: Hand, leads: Mapping[Location, float]) -> tuple[Location, ...]:
    """More fighting favours the bigger army, so stimulate where the enemy is well outnumbered."""
    enemy = other(hand.side)
    enemies = {at: cells_of(enemy, hand.body[at]) for at, lead in leads.items() if lead > 0}
    winning = [at for at in enemies if 0 < enemies[at] < leads[at]]
    return tuple(sorted(winning, key=lambda at: -enemies[at]))


def _last_word(hand: Hand, leads: Mapping[Location, float]) -> Special | None:
    """Keep the special for the last turn, when it cannot be answered, and play it if it gains."""
    if hand.turn < hand.house.turns:
        return None

    def locations_ahead(special: Special | None) -> int:
        played = (special, None) if hand.side == "virus" else (None, special)
        sources = after_specials(hand.body, *played).values()
        return sum(1 if leads[source] > 0 else -1 for source in sources if source)

    return max((None, *hand.specials), key=locations_ahead)


def _bot(plan: Callable[[Hand, Random], Orders]) -> Callable[[LeaderView, Random], Move]:
    def bot(view: LeaderView, rng: Random) -> Move:
        if view.own is None or view.own.hand is None:
            raise Refusal("There are no orders to give just now.")
        return Send(plan(view.own.hand, rng))

    return bot


BOTS: Mapping[str, Callable[[LeaderView, Random], Move]] = {
    "random": _bot(random_orders),
    "shrewd": _bot(shrewd_orders),
}
