"""What heroes and locations add to the plain face and the plain maker."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from tablegames.crawl.cards import FEATURES, Budget, Feature, Hero, Location
from tablegames.engine.cards import Card

from ..cards import card_face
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
        return _lines(card, FEATURES)

    def caution(self, card: Card) -> str:
        return _by_budgets(card)


def face_by(features: Mapping[Feature, str], card: Card) -> Markup:
    """A card's face, with its feature as one table plays it."""
    return card_face(card, lines=_lines(card, features) if isinstance(card, Location) else None)


def _lines(card: Location, features: Mapping[Feature, str]) -> list[str]:
    return [line for line in (f"A test of {card.skill.title()}.", features[card.feature]) if line]


def _by_budgets(card: Card) -> str:
    assert isinstance(card, Hero | Location)
    why = Budget().fault(card)
    return why and f"Off budget: {why}. That is allowed, but a game with Budgets leaves it out."
