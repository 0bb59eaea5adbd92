"""A location's face says what its feature does, since a bidder needs more than its name (X4)."""

from collections.abc import Sequence

from tablegames.crawl.cards import FEATURES, Location
from tablegames.engine.cards import Card

from ..cards.design import Design


class LocationDesign(Design, card=Location):
    guide = "crawl"
    told = ("skill", "feature")

    def lines(self, card: Card) -> Sequence[str]:
        assert isinstance(card, Location)
        return [
            line for line in (f"A test of {card.skill.title()}.", FEATURES[card.feature]) if line
        ]
