"""What a kind of card adds to the plain face and the plain maker. Most kinds add nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from tablegames.engine.cards import Card

Fields = dict[str, Any]
"""A card being made, as its form sent it. It need not be a legal card yet."""


class Design:
    corner = ""
    """The number that stands in the face's corner."""
    guide = ""
    """The rules page that explains how to make a good one."""
    lab = ""
    """The notebook that playtests one, given its id as `card`."""
    keywords: Mapping[str, str] = {}
    """Words to underline, and what each means."""
    signed = False
    """Whether its back has a star and signatures."""
    edits: tuple[str, ...] = ()
    """The fields that `editor` and `lines` deal with."""
    told: tuple[str, ...] = ()
    """Fields that keep their plain controls, but that `lines` puts into words on the face."""

    def lines(self, card: Card) -> Sequence[str]:
        """What the card does, apart from its free text."""
        return ()

    def editor(self, card: Card) -> Markup:
        """More controls for the maker's form. Their buttons call `act("arrange", ...)`."""
        return Markup()

    def tidy(self, fields: Fields) -> Fields:
        """Turn what the editor's controls sent into the card's own fields."""
        return fields

    def arrange(self, fields: Fields, how: str, index: int) -> Fields:
        """Answer one of the editor's buttons."""
        return fields


def design_of(card: type[Card]) -> Design:
    from ..registry import CARD_DESIGNS  # The boards that it lists draw cards.

    return CARD_DESIGNS.get(card, Design())
