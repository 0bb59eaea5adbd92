"""A seat's legal moves, sorted under the cards that they are made with."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
from markupsafe import Markup

from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.moves import Aim
from tablegames.dubious.options import Option
from tablegames.dubious.state import DECK_SIZE
from tablegames.dubious.view import DubiousView
from tablegames.engine import FACILITATOR, Move, require

from ..boards import Fields, Scene
from ..boards.templates import act


@dataclass(frozen=True)
class CardChoices:
    card: DubiousCard
    options: list[Option] = field(default_factory=list)


def by_card(options: Iterable[Option]) -> dict[str, CardChoices]:
    groups: dict[str, CardChoices] = {}
    for option in options:
        if option.card:
            groups.setdefault(option.card.id, CardChoices(option.card)).options.append(option)
    return groups


def on_its_card(option: Option) -> str:
    """A label for a button that lies on the card, and so need not repeat its title."""
    if option.card is None or isinstance(option.move, Aim):
        return option.label
    return option.label.replace(f"“{option.card.title}”", "it", 1)


def plays(move: Move) -> Markup:
    """Attributes that make a button play this very move."""
    return act("play", **msgspec.to_builtins(move))


def chosen(scene: Scene) -> list[str]:
    """The deck so far. It starts as the first five cards, so that one click can accept it."""
    view: DubiousView = scene.view
    return list(scene.draft.get("deck", [each.card.id for each in view.collection[:DECK_SIZE]]))


def revise(scene: Scene, fields: Fields) -> Fields:
    """Put the card `toggle` into the deck or take it out. With no card, empty the deck."""
    view: DubiousView = scene.view
    card, deck = fields.get("toggle"), chosen(scene)
    if card is None:
        return {"deck": []}
    require(any(each.card.id == card for each in view.collection), "That is not your card.", "D6")
    if card in deck:
        return {"deck": [other for other in deck if other != card]}
    require(len(deck) < DECK_SIZE, "A deck has five cards. Take one out first.", "D6")
    return {"deck": [*deck, card]}


def compose(scene: Scene, fields: Fields) -> Fields:
    """The facilitator uses the players' manual controls, but each move is a call (D18)."""
    if scene.seat == FACILITATOR and fields.get("type") in ("adjust", "applied"):
        return {"type": "settle", "move": fields}
    return fields
