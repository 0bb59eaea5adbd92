"""Bringing the cards of an earlier game up to date, for "Play again"."""

from collections.abc import Iterable

from tablegames.engine.cards import CardKind, CardT
from tablegames.storage.store import Store

from .library import Library


def still_in_play(store: Store, kind: CardKind[CardT], cards: Iterable[CardT]) -> tuple[CardT, ...]:
    """As they now read, less the vetoed and the deleted. One from another server stays as it is."""
    library, kept = Library(store, {kind.name: kind}), []
    for card in cards:
        holding = library.find(card.id)
        if not (holding.vetoed if holding else library.was_deleted(card.id)):
            kept.append(holding.card if holding else card)
    return tuple(kept)
