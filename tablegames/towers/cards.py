"""The room card, and what its numbers mean (T2, X4)."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from tablegames.engine.cards import Card

Feature = Literal["none", "rest", "shortcut", "toll", "collapse"]

FEATURES: Mapping[Feature, str] = {
    "none": "",
    "rest": "Rest: its builder gains {amount} stamina on building it.",
    "shortcut": "Shortcut: its builder adds {amount} when climbing into it.",
    "toll": "Toll: a rival who climbs into it pays its builder {amount} stamina.",
    "collapse": "Collapse: a rival who fails to climb into it falls {amount} {floors}.",
}


class Room(Card):
    difficulty: Annotated[
        int, Meta(ge=2, le=7, title="Difficulty", description="What a climb into it must reach.")
    ] = 4
    feature: Annotated[
        Feature, Meta(title="Feature", description="It works for whoever builds the room.")
    ] = "none"
    amount: Annotated[
        int, Meta(ge=1, le=5, title="Amount", description="How strong the feature is.")
    ] = 1

    @property
    def boldness(self) -> int:
        """How far it is from a plain room of difficulty 4. The boldest are sold first (X3)."""
        return abs(self.difficulty - 4) + (0 if self.feature == "none" else self.amount)

    def strength(self, feature: Feature) -> int:
        return self.amount if self.feature == feature else 0


def describe(room: Room) -> str:
    """The room's feature in a sentence, or "" if it has none."""
    floors = "floor" if room.amount == 1 else "floors"
    return FEATURES[room.feature].format(amount=room.amount, floors=floors)
