"""The whole library as one versioned file."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.storage.versioned import MAX_FILE_BYTES, File, Format, write_file

from . import ownership
from .library import Library
from .merging import joined
from .records import MAX_CARDS, AnyHolding, Owner

MAX_BYTES = MAX_FILE_BYTES
FORMAT = Format("tablegames-cards", 2, "card file", MAX_BYTES)


class _File(File):
    owners: tuple[Owner, ...]
    cards: tuple[AnyHolding, ...]
    pictures: dict[str, bytes]


class Imported(NamedTuple):
    """How many cards were new, were brought up to date, and were left as they are here."""

    added: int
    updated: int
    unchanged: int

    def __str__(self) -> str:
        return f"Cards: {self.added} added, {self.updated} updated, {self.unchanged} here already."


def volumes(library: Library) -> list[list[AnyHolding]]:
    """Its cards, divided among files that are small enough to import. Most libraries need one."""
    empty = len(export_library(library, ()))
    divided: list[list[AnyHolding]] = [[]]
    filled = empty
    for holding in library.holdings():
        # Base64 adds a third to a picture. The lines of a card stand further in than these.
        picture = library.picture(holding.card.picture) or b""
        size = len(picture) * 4 // 3 + 2 * len(msgspec.json.format(msgspec.json.encode(holding)))
        if filled + size > MAX_BYTES:
            divided.append([])
            filled = empty
        divided[-1].append(holding)
        filled += size
    return divided


def export_library(
    library: Library,
    volume: Iterable[AnyHolding] | None = None,
    *,
    owners: Iterable[Owner] | None = None,
    picture_bytes: int | None = None,
) -> bytes:
    """Cards, owners, histories and pictures, as JSON: all of them, or one of its `volumes`.

    Pictures past `picture_bytes` are left out. Importing a file that has them brings them back.
    """
    with library.store.transaction(write=False):
        cards = tuple(library.holdings() if volume is None else volume)
        wanted = sorted({holding.card.picture for holding in cards})
        pictures = {digest: webp for digest in wanted if (webp := library.picture(digest))}
        people = tuple(library.owners() if owners is None else owners)
    if picture_bytes is not None:
        sizes = zip(pictures, accumulate(map(len, pictures.values())), strict=True)
        pictures = {digest: pictures[digest] for digest, size in sizes if size <= picture_bytes}
    return write_file(_File(FORMAT.name, FORMAT.version, people, cards, pictures))


def import_library(library: Library, data: bytes) -> Imported:
    """Join a file to the library, whole or not at all."""
    file = FORMAT.read(data, _File)
    require(len(file.cards) <= MAX_CARDS, f"A card file can hold at most {MAX_CARDS:,} cards.")
    require(
        all(owner.id for owner in file.owners), "This card file is damaged: an owner has no id."
    )
    cards = [_checked(library, holding, number) for number, holding in enumerate(file.cards, 1)]
    ids = {holding.id for holding in cards}
    require(len(ids) == len(cards), "This card file is damaged: it holds one card twice.")
    with library.store.transaction():
        ownership.take_in(library, file.owners)
        cards = [ownership.as_merged(library, holding) for holding in cards]
        changed: dict[str, AnyHolding] = {}
        unchanged = sum(not _take_in(holding, library, changed) for holding in cards)
        added = sum(library.find(card_id) is None for card_id in changed)
        library.put(*changed.values())
        lacking = (library.get(each.id) for each in cards if _lacks_picture(library, each))
        wanted = {each.card.picture for each in (*changed.values(), *lacking)}
        for digest in file.pictures.keys() & wanted:
            sound = library.put_picture(file.pictures[digest]) == digest
            require(sound, "This card file has a damaged picture.")
    return Imported(added, len(changed) - added, unchanged)


def _lacks_picture(library: Library, holding: AnyHolding) -> bool:
    return bool(holding.card.picture) and library.picture(holding.card.picture) is None


def _take_in(holding: AnyHolding, library: Library, changed: dict[str, AnyHolding]) -> bool:
    """Add to `changed` whatever this card of a file changes, and say if there was anything."""
    here = changed.get(holding.id) or library.find(holding.id)
    kept, copy = joined(here, holding) if here else (holding, None)
    if kept != here:
        changed[kept.id] = kept
    copied = copy is not None and _take_in(copy, library, changed)
    return copied or kept != here


def _checked(library: Library, holding: AnyHolding, number: int) -> AnyHolding:
    try:
        return replace(holding, card=library.checked(holding.kind, holding.card))
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported, because of card {number}. {refusal}") from None
