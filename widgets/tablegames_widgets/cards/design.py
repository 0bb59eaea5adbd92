"""What a kind of card adds to the plain face and the plain maker. Most kinds add nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from tablegames.engine.cards import Card

from ..labs.kind import AnyLab

Fields = dict[str, Any]
"""A card being made, as its form sent it. It need not be a legal card yet."""


class Design:
    """`class RoomDesign(Design, card=Room)` is then used wherever a room is drawn."""

    corner = ""
    """The number that stands in the face's corner."""
    guide = ""
    """The rules page that explains how to make a good one."""
    lab = ""
    """The notebook that playtests one, given its id as `card`."""
    bots_lab: AnyLab | None = None
    """Where a pupil tunes her own. It has `from_card`, `to_card` and a control `numbers`."""
    playtest_game: tuple[str, Mapping[str, object]] | None = None
    """The game, and its options, in which a class plays the cards that it has made."""
    keywords: Mapping[str, str] = {}
    """Words to underline, and what each means."""
    signed = False
    """Whether its back has a star and signatures."""
    edits: tuple[str, ...] = ()
    """The fields that `editor` and `lines` deal with."""
    told: tuple[str, ...] = ()
    """Fields that keep their plain controls, but that `lines` puts into words on the face."""

    def __init_subclass__(cls, card: type[Card]) -> None:
        _DESIGNS[card] = cls()

    def lines(self, card: Card) -> Sequence[str]:
        """What the card does, apart from its free text."""
        return ()

    def caution(self, card: Card) -> str:
        """What its maker should know about a card that can be saved all the same."""
        return ""

    def editor(self, card: Card) -> Markup:
        """More controls for the maker's form. Their buttons call `act("arrange", ...)`."""
        return Markup()

    def tidy(self, fields: Fields) -> Fields:
        """Turn what the editor's controls sent into the card's own fields."""
        return fields

    def arrange(self, fields: Fields, how: str, index: int) -> Fields:
        """Answer one of the editor's buttons."""
        return fields


_DESIGNS: dict[type[Card], Design] = {}


def design_of(card: type[Card]) -> Design:
    return _DESIGNS.get(card, Design())
