"""Keeping collections in order: counting, merging, dividing and deleting them."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from tablegames.engine import require

from . import listing
from .library import Library
from .records import AnyHolding, Event, Owner


def dates_of_cards(library: Library) -> dict[str, list[float]]:
    """By owner's id, when each of their cards was made or dealt."""
    dates = defaultdict(list)
    for card in listing.everything(library.store):
        dates[card.owner].append(card.made)
    return dates


def merge(library: Library, kept_id: str, other_ids: Iterable[str]) -> Owner:
    """One collection takes the others' cards and pupils. Signatures stay as they were written."""
    with library.store.transaction():
        before = library.known(kept_id)
        kept = library.absorb(before.id, other_ids)
        if kept == before:
            return kept
        for card in listing.everything(library.store):
            if card.owner in kept.merged or card.maker in kept.merged:
                library.put(as_merged(library, library.get(card.id)))
    return kept


def as_merged(library: Library, holding: AnyHolding) -> AnyHolding:
    """A card that is owned and was made by whichever collections have taken those ids over."""
    owner, maker = (
        now.id if (now := library.owner(was)) else was for was in (holding.owner, holding.maker)
    )
    return replace(holding, owner=owner, maker=maker)


def take_in(library: Library, owners: Sequence[Owner]) -> None:
    """A file's owners, with its merges and pupils. A name or a pupil's tie that is here stands."""
    library.admit(owners)
    for owner in owners:
        if owner.merged:
            merge(library, owner.id, owner.merged)
        for pupil_id in owner.pupils:
            if not library.owner_for(pupil_id):
                library.tie(owner.id, pupil_id, owner.group)


def divide(library: Library, owner_id: str, card_ids: Collection[str]) -> Owner:
    """Where two people have shared a collection, a new one of the same name takes these cards."""
    require(card_ids, "Tick the cards that are somebody else’s.")
    with library.store.transaction():
        shared = library.known(owner_id)
        holdings = [library.get(card_id) for card_id in set(card_ids)]
        for holding in holdings:
            require(holding.owner == shared.id, f"“{holding.card.title}” has left this collection.")
        new = library.add_owner(shared.name)
        for holding in holdings:
            maker = new.id if holding.maker == shared.id else holding.maker
            given = Event(time.time(), "given", new.id)
            library.record(replace(holding, owner=new.id, maker=maker), given)
    return new


def delete(library: Library, owner_ids: Iterable[str], *, with_cards: bool) -> None:
    """Forget these people, with the cards that they own, or else leaving those to nobody."""
    with library.store.transaction():
        # By their own ids: one that has been merged since must not take the whole with it.
        gone = set(owner_ids) & {owner.id for owner in library.owners()}
        for card in listing.everything(library.store):
            if card.owner in gone and with_cards:
                library.discard(card.id)
            elif card.owner in gone:
                library.put(replace(library.get(card.id), owner=""))
        for owner_id in gone:
            library.forget_owner(owner_id)
    library.store.scrub()
