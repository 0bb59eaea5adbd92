"""Set-up: which heroes and locations go into the game (X1)."""

from tablegames.crawl import GAME, HERO, LOCATION, Hero, Location
from tablegames.crawl.cards import off_budget

from ..auction import CardChoice, Pile
from ..boards import Fields


def _by_budgets(card: Hero | Location, options: Fields) -> str:
    why = off_budget(card) if options.get("budgets") is True else ""
    return why and f"Off budget: {why}."


CARDS = CardChoice(
    GAME,
    Pile("heroes", HERO, lambda setup: 1, _by_budgets),
    Pile("locations", LOCATION, lambda setup: setup.locations_each, _by_budgets),
)
