"""A room's face says what its feature does, since a bidder needs more than its name (X4)."""

from collections.abc import Sequence

from tablegames.engine.cards import Card
from tablegames.towers.cards import Room, describe

from ..cards.design import Design


class RoomDesign(Design, card=Room):
    guide = "towers"
    told = ("feature", "amount")

    def lines(self, card: Card) -> Sequence[str]:
        assert isinstance(card, Room)
        return [feature] if (feature := describe(card)) else []
