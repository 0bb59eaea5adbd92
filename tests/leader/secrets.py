"""The secrets of Save our Leader, for the conformance suite."""

from msgspec.structs import replace

from tablegames.leader import Rules, Special
from tablegames.leader.bots import random_orders
from tablegames.leader.orders import hand_of

OTHER_RULES = Rules.parse("red + black -> destroy black 7%")


def other_secrets(crisis, rng):
    if crisis.over:
        return
    if crisis.rules is not None and crisis.setup.mode == "mystery":
        setup = replace(crisis.setup, rules=OTHER_RULES)
        yield set(), replace(crisis, rules=OTHER_RULES, setup=setup)

    seat = rng.choice(crisis.setup.seats)
    index, side = crisis.place_of(seat)
    leader = crisis.leaders[index]
    yield {seat}, replace(crisis, guesses=crisis.guesses | {seat: OTHER_RULES})
    if seat in crisis.orders:
        orders = random_orders(hand_of(leader, side, crisis.house), rng)
        yield {seat}, replace(crisis, orders=crisis.orders | {seat: orders})
    if leader.turns:
        # Past orders, and so the cards in hand.
        *earlier, last = leader.turns
        special = None if last.orders(side).special else Special()
        orders = replace(last.orders(side), place=(), stimulate=("colon",), special=special)
        changed = replace(leader, turns=(*earlier, replace(last, **{side: orders})))
        leaders = (*crisis.leaders[:index], changed, *crisis.leaders[index + 1 :])
        yield {seat}, replace(crisis, leaders=leaders)
