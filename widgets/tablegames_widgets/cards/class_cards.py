"""A class's cards in its download: those made in it, and its pupils' collections."""

from functools import partial

from tablegames.cards import export_library, import_library
from tablegames.cards.records import MAX_CARDS
from tablegames.classroom import Classroom
from tablegames.classroom.archive import restore_archive

from .. import site
from .workshop import Workshop

PATH = "cards/cards.json"
"""An ordinary card file, which the gallery opens too."""


def card_files(classroom: Classroom, picture_bytes: int | None = None) -> dict[str, bytes]:
    """It names nobody but the class's pupils, and those who made or now own one of its cards."""
    workshop = Workshop(classroom)
    library = workshop.library
    with library.store.transaction(write=False):
        classroom.refresh()
        collectors = list(filter(None, map(library.owner_for, classroom.register.names())))
        owned = (library.search(owner=each.id, size=MAX_CARDS).holdings for each in collectors)
        cards = {card.id: card for some in (workshop.cards(), *owned) for card in some}.values()
        named = {each for card in cards for each in (card.maker, card.owner)}
        others = filter(None, map(library.owner, sorted(named)))
        owners = {owner.id: owner for owner in (*collectors, *others)}.values()
        if not cards:
            return {}
        return {PATH: export_library(library, cards, owners=owners, picture_bytes=picture_bytes)}


def restore_with_cards(data: bytes) -> Classroom:
    """A card that is here already is brought up to date, and never doubled."""
    return restore_archive(data, site.classrooms(), {PATH: partial(import_library, site.library())})
