"""The page of cards: the maker, the gallery or the owners, as its address asks."""

from tablegames.engine import Refusal

from .. import (
    registry,  # noqa: F401  Each board brings its cards' designs.
    site,
)
from ..cards.exhibits import Search, find_exhibit
from ..cards.gallery_screen import GalleryScreen
from ..cards.maker_screen import MakerScreen
from ..cards.owners_screen import OwnersScreen
from ..web import Screen
from ..web.host import Host


def card_maker(kind: str | None = None) -> Host:
    """The card maker and the gallery, for any kind of card."""
    return Host(first_screen(kind))


def first_screen(kind: str | None = None) -> Screen:
    kinds = site.library().kinds
    asked = kind or site.asked_for("kind") or ""
    kind = asked if asked in kinds else next(iter(kinds))
    if site.asked_for("view") == "gallery":
        return GalleryScreen(Search(asked if asked in kinds else ""))
    if site.asked_for("view") == "owners":
        return OwnersScreen(GalleryScreen)
    try:
        for purpose in ("edit", "copy"):
            if card_id := site.asked_for(purpose):
                start = find_exhibit(kind, card_id)
                return MakerScreen(kind, start, purpose == "edit", GalleryScreen)
    except Refusal:
        pass  # It has been deleted since.
    return MakerScreen(kind, gallery=GalleryScreen)
