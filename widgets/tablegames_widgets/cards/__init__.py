"""Cards that players make: their faces, the maker, the gallery and printing."""

from typing import TYPE_CHECKING

from .face import card_face

if TYPE_CHECKING:
    from ..boards.host import Host

__all__ = ["card_face", "card_maker"]


def card_maker(kind: str | None = None) -> "Host":
    """The card maker and the gallery, for any kind of card."""
    from ..boards.host import Host
    from .gallery_screen import first_screen

    return Host(first_screen(kind))
