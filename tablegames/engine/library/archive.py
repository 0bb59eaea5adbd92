"""The whole library as one versioned file."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ..refusal import Refusal, require
from ..saves import read_versioned
from ..values import Value, read_value
from .library import Library
from .records import MAX_CARDS, MAX_OWNERS, AnyHolding, Owner

FORMAT = "tablegames-cards"
VERSION = 1
MAX_BYTES = 200_000_000


class _File(Value):
    format: str
    version: int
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


def export_library(library: Library) -> bytes:
    """Cards, owners, histories and pictures, as JSON."""
    with library.store.transaction(write=False):
        cards = tuple(library.holdings())
        wanted = sorted({holding.card.picture for holding in cards})
        pictures = {digest: webp for digest in wanted if (webp := library.picture(digest))}
        file = _File(FORMAT, VERSION, tuple(library.owners()), cards, pictures)
    return msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"


def import_library(library: Library, data: bytes) -> Imported:
    """Join a file to the library, whole or not at all. Of two copies of a card, the later stays."""
    fields = read_versioned(data, FORMAT, VERSION, "card file", MAX_BYTES)
    file = read_value(fields, _File, "This card file")
    require(len(file.cards) <= MAX_CARDS, f"A card file can hold at most {MAX_CARDS:,} cards.")
    require(len(file.owners) <= MAX_OWNERS, f"A card file can have {MAX_OWNERS:,} owners at most.")
    cards = [_checked(library, holding, number) for number, holding in enumerate(file.cards, 1)]
    ids = {holding.id for holding in cards}
    require(len(ids) == len(cards), "This card file is damaged: it holds one card twice.")
    added = updated = 0
    with library.store.transaction():
        for owner in file.owners:
            require(owner.id, "This card file is damaged: an owner has no id.")
            if library.owner(owner.id) is None:
                library.put_owner(owner)
        for digest, webp in file.pictures.items():
            require(library.put_picture(webp) == digest, "This card file has a damaged picture.")
        for holding in cards:
            here = library.find(holding.id)
            if here is None:
                library.put(holding)
                added += 1
            elif _age(holding) > _age(here):
                library.put(holding)
                updated += 1
    return Imported(added, updated, len(cards) - added - updated)


def _checked(library: Library, holding: AnyHolding, number: int) -> AnyHolding:
    try:
        return replace(holding, card=library.checked(holding.kind, holding.card))
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported, because of card {number}. {refusal}") from None


def _age(holding: AnyHolding) -> tuple[bool, float, int]:
    """A ripped card stays ripped, whatever another copy went on to do."""
    return holding.ripped, holding.history[-1].at, len(holding.history)
