"""What heroes and locations add to the plain face and the plain maker."""

from collections.abc import Sequence

from tablegames.crawl.cards import FEATURES, Hero, Location, off_budget
from tablegames.engine.cards import Card

from ..cards.design import Design


class HeroDesign(Design, card=Hero):
    guide = "crawl"

    def caution(self, card: Card) -> str:
        return _by_budgets(card)


class LocationDesign(Design, card=Location):
    """Its face says what its feature does, since a bidder needs more than its name (X4)."""

    guide = "crawl"
    told = ("skill", "feature")

    def lines(self, card: Card) -> Sequence[str]:
        assert isinstance(card, Location)
        return [
            line for line in (f"A test of {card.skill.title()}.", FEATURES[card.feature]) if line
        ]

    def caution(self, card: Card) -> str:
        return _by_budgets(card)


def _by_budgets(card: Card) -> str:
    assert isinstance(card, Hero | Location)
    why = off_budget(card)
    return why and f"Off budget: {why}. That is allowed, but a game with Budgets leaves it out."
