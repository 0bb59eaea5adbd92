"""Set-up: which heroes and locations go into the game (X1)."""

from tablegames.crawl import GAME, HERO, LOCATION, Hero, Location
from tablegames.crawl.cards import GOLD_DISCOUNT, SKILL_BUDGET, Budget

from ..auction import CardChoice, Pile
from ..boards import Fields


def _by_budgets(card: Hero | Location, options: Fields) -> str:
    if options.get("budgets") is not True:
        return ""
    budget = Budget(
        options.get("skill_budget", SKILL_BUDGET), options.get("gold_discount", GOLD_DISCOUNT)
    )
    why = budget.fault(card)
    return why and f"Off budget: {why}."


CARDS = CardChoice(
    GAME,
    Pile("heroes", HERO, lambda setup: 1, _by_budgets),
    Pile("locations", LOCATION, lambda setup: setup.locations_each, _by_budgets),
)
