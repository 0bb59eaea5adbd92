"""The cards that a player holds."""

from tablegames.engine import Refusal
from tablegames.engine.cards import CardT


def take_from(
    hand: tuple[CardT, ...], card_id: str, noun: str, clause: str
) -> tuple[CardT, tuple[CardT, ...]]:
    """That card and the rest of the hand, or a refusal that calls the card a `noun`."""
    for place, card in enumerate(hand):
        if card.id == card_id:
            return card, hand[:place] + hand[place + 1 :]
    raise Refusal(f"That {noun} is not in your hand.", clause)
