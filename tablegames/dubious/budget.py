"""Sharing out one turn's mana: what to spend it on, and in what order."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from tablegames.engine import Move


class Outlay(NamedTuple):
    """One use for mana. Whatever can be done again and again is listed as often."""

    move: Move | None
    """None if it must wait: for more mana, or for another player's turn."""
    mana: int
    worth: float
    vp: int = 0
    """What it brings at once."""
    untaps: int = 0


def next_move(outlays: Sequence[Outlay], mana: int, tokens: int, vp_wanted: int) -> Move | None:
    """The first move of a plan that wins this turn, or else of the one that is worth most."""
    free = [each for each in outlays if each.mana <= each.untaps and each.move]
    paid = [each for each in outlays if each.mana > each.untaps]
    budget = mana + sum(each.untaps - each.mana for each in free)
    plan = _best(paid, budget, attrgetter("worth"))
    if sum(each.vp for each in outlays) >= vp_wanted:
        dash = _best(paid, budget, attrgetter("vp"))
        if sum(each.vp for each in (*free, *dash)) >= vp_wanted:
            plan = dash
    short = sum(each.mana for each in plan) > mana
    free = [each for each in free if each.worth > 0 or (short and each.untaps > each.mana)]
    return _first([each for each in plan if each.move], free, mana, tokens)


def _best(paid: list[Outlay], budget: int, value: Callable[[Outlay], float]) -> tuple[Outlay, ...]:
    """A knapsack, which keeps the best plan for each sum of mana."""
    plans: dict[int, tuple[float, tuple[Outlay, ...]]] = {0: (0, ())}
    for outlay in paid:
        price, gain = outlay.mana - outlay.untaps, value(outlay)
        for spent, (total, plan) in list(plans.items()):
            spent, total = spent + price, total + gain
            if spent <= budget and total > plans.get(spent, plans[0])[0]:
                plans[spent] = total, (*plan, outlay)
    return max(plans.values(), key=lambda found: found[0])[1]


def _first(paid: list[Outlay], free: list[Outlay], mana: int, tokens: int) -> Move | None:
    """Nobody has more mana than tokens, so what untaps mana waits until some has been spent."""
    for each in free:
        if mana - each.mana + each.untaps <= tokens:
            return each.move
    kept_back = min((each.mana for each in free), default=0)
    paid.sort(key=lambda each: -each.worth / each.mana)
    in_order = (
        *(each for each in paid if mana - each.mana + each.untaps >= kept_back),
        *(each for each in free if each.worth > 0 or mana < tokens),
        *paid,
    )
    return in_order[0].move if in_order else None
