"""Choosing a deck card by card, and the facilitator's moves by hand."""

from tablegames.dubious.view import DubiousView
from tablegames.engine import FACILITATOR, require

from ..boards import Fields, Scene


def chosen(scene: Scene) -> list[str]:
    """The deck so far. It starts as the first cards, so that one click can accept it."""
    view: DubiousView = scene.view
    deck = scene.draft.get("deck", scene.undone.get("cards"))
    first = view.collection[: view.house.deck_size]
    return deck if isinstance(deck, list) else [each.card.id for each in first]


def revise(scene: Scene, fields: Fields) -> Fields:
    """Put the card `toggle` into the deck or take it out. With no card, empty the deck."""
    view: DubiousView = scene.view
    card, deck = fields.get("toggle"), chosen(scene)
    if card is None:
        return {"deck": []}
    require(any(each.card.id == card for each in view.collection), "That is not your card.", "D6")
    if card in deck:
        return {"deck": [other for other in deck if other != card]}
    size = view.house.deck_size
    require(len(deck) < size, f"A deck has {size} cards. Take one out first.", "D6")
    return {"deck": [*deck, card]}


def compose(scene: Scene, fields: Fields) -> Fields:
    """The facilitator uses the players' manual controls, but each move is a call (D18)."""
    if scene.seat == FACILITATOR and fields.get("type") == "adjust":
        return {"type": "settle", "move": fields}
    return fields
