"""Any rule set as a grid of the 21 pairs, with an editor for the chosen pair."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from decimal import Decimal

from markupsafe import Markup

from tablegames.leader import COLOURS, Rules
from tablegames.leader.rule_language import results_of
from tablegames.leader.rule_language.rule import PAIRS, Pair, pair_of
from tablegames.leader.rule_language.words import write_percentage

from ..web import Screen, render
from ..web.templates import act


def rule_grid(
    rules: Rules, chosen: Pair | None = None, send: Callable[..., Markup] = act
) -> Markup:
    """With no pair chosen the grid is only for reading.

    Otherwise its screen is a `RuleEditor`, unless `send` turns its three actions into others.
    """
    chances = {rule.result: _per_cent(rule.chance) for rule in rules.lines if rule.pair == chosen}
    return render(
        "leader/rule_grid.html",
        rules=rules,
        colours=COLOURS,
        chosen=chosen,
        send=send,
        results=[(*each, chances.get(each, 0)) for each in results_of(*chosen)] if chosen else [],
        nothing=float(max(0, 100 - sum(chances.values()))),
    )


class RuleEditor(Screen, ABC):
    """A screen that answers a `rule_grid`."""

    pair: Pair | None = None

    @property
    @abstractmethod
    def rules(self) -> Rules: ...

    @abstractmethod
    def set_chance(
        self, first: str, second: str, effect: str, colour: str, chance: str
    ) -> None: ...

    def grid(self) -> Markup:
        """Until a pair is picked, the first that has a rule is open."""
        rules = self.rules
        self.pair = self.pair or next((rule.pair for rule in rules.lines), PAIRS[0])
        return rule_grid(rules, self.pair)

    def do_pair(self, first: str, second: str) -> None:
        self.pair = pair_of(first, second)

    def do_chance(
        self, first: str, second: str, effect: str, colour: str, per_cent: str = "0"
    ) -> None:
        self.set_chance(first, second, effect, colour, f"{per_cent}%")

    def do_nudge(self, first: str, second: str, effect: str, colour: str, by: int) -> None:
        now = per_cent_in(self.rules, first, second, effect, colour)
        self.do_chance(first, second, effect, colour, str(min(max(now + by, 0), 100)))


def per_cent_in(rules: Rules, first: str, second: str, effect: str, colour: str) -> Decimal:
    chances = (
        rule.chance for rule in rules.for_pair(first, second) if rule.result == (effect, colour)
    )
    return _per_cent(next(chances, 0))


def _per_cent(chance: float) -> Decimal:
    """Exactly as a pupil would write it, so that adding 1 to 7% never makes 8.000000000000002%."""
    return Decimal(write_percentage(chance).removesuffix("%"))
