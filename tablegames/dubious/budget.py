"""Sharing out one turn's mana: what to spend it on, and in what order."""

from collections.abc import Callable, Sequence
from operator import attrgetter, itemgetter

from tablegames.engine import Move, Value

_MANA, _WORTH, _VP = attrgetter("mana"), attrgetter("worth"), attrgetter("vp")
_MOVE, _TOTAL = attrgetter("move"), itemgetter(0)


class Outlay(Value):
    """One use for mana. Whatever can be done again and again is listed as often."""

    move: Move | None
    """None if it must wait: for more mana, or for another player's turn."""
    mana: int
    worth: float
    vp: int = 0
    """What it brings at once."""
    untaps: int = 0


def to_spend(outlays: Sequence[Outlay], mana: int) -> int:
    """The mana in hand, and what can be untapped for less than it brings."""
    for each in outlays:
        if each.untaps > each.mana:
            mana += each.untaps - each.mana
    return mana


def next_move(outlays: Sequence[Outlay], mana: int, tokens: int, vp_wanted: int) -> Move | None:
    """The first move of a plan that wins this turn, or else of the one that is worth most."""
    if not any(map(_MOVE, outlays)):
        return None
    free: list[Outlay] = []
    paid: list[Outlay] = []
    for each in outlays:
        (paid if each.mana > each.untaps else free).append(each)
    budget = to_spend(free, mana)
    dash = _best(paid, budget, _VP) if sum(map(_VP, outlays)) >= vp_wanted else ()
    wins = sum(map(_VP, (*free, *dash))) >= vp_wanted
    plan = dash if wins else _best(paid, budget, _WORTH)
    if free:
        short = sum(map(_MANA, plan)) > mana
        free = [each for each in free if each.worth > 0 or (short and each.untaps > each.mana)]
    return _first([each for each in plan if each.move], free, mana, tokens)


def _best(paid: list[Outlay], budget: int, value: Callable[[Outlay], float]) -> tuple[Outlay, ...]:
    """A knapsack, which keeps the best plan for each sum of mana."""
    if sum(map(_MANA, paid)) <= budget and all(value(each) > 0 for each in paid):
        return tuple(paid)
    plans: dict[int, tuple[float, tuple[Outlay, ...]]] = {0: (0, ())}
    for outlay in paid:
        price, gain = outlay.mana - outlay.untaps, value(outlay)
        for spent, (total, plan) in list(plans.items()):
            if (spent := spent + price) <= budget:
                total += gain
                if total > (plans[spent][0] if spent in plans else 0):
                    plans[spent] = total, (*plan, outlay)
    return max(plans.values(), key=_TOTAL)[1]


def _first(paid: list[Outlay], free: list[Outlay], mana: int, tokens: int) -> Move | None:
    """Nobody has more mana than tokens, so what untaps mana waits until some has been spent."""
    for each in free:
        if mana - each.mana + each.untaps <= tokens:
            return each.move
    paid.sort(key=lambda each: -each.worth / each.mana)
    kept_back = min(map(_MANA, free)) if free else 0
    for each in paid:
        if mana - each.mana + each.untaps >= kept_back:
            return each.move
    for each in free:
        if each.worth > 0 or mana < tokens:
            return each.move
    return paid[0].move if paid else None
