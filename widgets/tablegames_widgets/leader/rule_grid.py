"""Any rule set as a grid of the 21 pairs, with an editor for the chosen pair."""

from collections.abc import Callable
from decimal import Decimal

from markupsafe import Markup

from tablegames.leader import COLOURS, Rules
from tablegames.leader.interaction_rules import results_of
from tablegames.leader.rule import Pair
from tablegames.leader.rule_words import write_percentage

from ..boards import render
from ..boards.templates import act


def rule_grid(
    rules: Rules, chosen: Pair | None = None, send: Callable[..., Markup] = act
) -> Markup:
    """With no pair chosen the grid is only for reading.

    Otherwise its screen needs `do_pair(first, second)`,
    `do_chance(first, second, effect, colour, per_cent)` and `do_nudge(..., by)`,
    unless `send` turns those three actions into others.
    """
    chances = {rule.result: per_cent_of(rule.chance) for rule in rules.lines if rule.pair == chosen}
    return render(
        "leader/rule_grid.html",
        rules=rules,
        colours=COLOURS,
        chosen=chosen,
        send=send,
        results=[(*each, chances.get(each, 0)) for each in results_of(*chosen)] if chosen else [],
        nothing=float(max(0, 100 - sum(chances.values()))),
    )


def nudged(rules: Rules, first: str, second: str, effect: str, colour: str, by: int) -> str:
    """One result's percentage, after a press on its plus or minus button."""
    pair = rules.for_pair(first, second)
    now = sum(per_cent_of(rule.chance) for rule in pair if rule.result == (effect, colour))
    return str(min(max(now + by, 0), 100))


def per_cent_of(chance: float) -> Decimal:
    """Exactly as a pupil would write it, so that adding 1 to 7% never makes 8.000000000000002%."""
    return Decimal(write_percentage(chance).removesuffix("%"))
