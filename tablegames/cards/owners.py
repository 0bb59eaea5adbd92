"""The people who have collections, each with a symbol to sign with."""

import secrets
import unicodedata
from collections.abc import Iterable, Iterator, Set
from itertools import chain, product

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.engine.values import read_value
from tablegames.storage.store import Store

from .records import MAX_OWNERS, Owner

TOPIC = "library"
_OWNER = "card-owner"
# They print in black and white, and leave the plainest shapes for guests.
_SHAPES = "✚✿♞☾✦♜✱◐♫⚑❖♛✪§Ω∞"


def folded(text: str) -> str:
    """Text as it is compared: without case, accents or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def _symbols_other_than(taken: Set[str]) -> Iterator[str]:
    shapes = chain.from_iterable(product(_SHAPES, repeat=count) for count in (1, 2, 3))
    return (symbol for symbol in map("".join, shapes) if symbol not in taken)


class Owners:
    """The half of a `Library` that knows people."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def owners(self) -> list[Owner]:
        """Everybody, in order of name."""
        rows = self.store.sql("SELECT body FROM documents WHERE kind = ?", _OWNER)
        everybody = (msgspec.json.decode(body, type=Owner) for (body,) in rows)
        return sorted(everybody, key=lambda owner: (folded(owner.name), owner.symbol))

    def owner(self, owner_id: str) -> Owner | None:
        """None for a guest, and for somebody who has been deleted."""
        return self.store.get(_OWNER, owner_id, Owner)

    def owners_named(self, name: str) -> list[Owner]:
        wanted = folded(name)
        return [owner for owner in self.owners() if folded(owner.name) == wanted]

    def owner_named(self, name: str) -> Owner:
        """The one owner of this name, who is added if need be. Refused if there are several."""
        with self.store.transaction():
            found = self.owners_named(name)
            require(len(found) < 2, f"More than one collection belongs to a “{name}”. Pick one.")
            return found[0] if found else self.add_owner(name)

    def add_owner(self, name: str, symbol: str = _SHAPES[0]) -> Owner:
        """A new owner, even if the name is in use. If the symbol is, a free one is chosen."""
        require(name.strip(), "A collection needs its owner's name.")
        fields = {"id": secrets.token_hex(8), "name": " ".join(name.split()), "symbol": symbol}
        return self.admit([read_value(fields, Owner, "That collection")])[0]

    def admit(self, owners: Iterable[Owner]) -> list[Owner]:
        """Add those who are not here yet. One whose symbol is taken gets another.

        Cards already signed keep the old symbol, as they would on paper.
        """
        with self.store.transaction():
            here = {owner.id: owner for owner in self.owners()}
            new = {owner.id: owner for owner in owners if owner.id not in here}
            room = len(here) + len(new) <= MAX_OWNERS
            require(room, f"The library can hold at most {MAX_OWNERS:,} collections.")
            taken = {owner.symbol for owner in here.values()}
            free = _symbols_other_than(taken | {owner.symbol for owner in new.values()})
            admitted = []
            for owner in new.values():
                if owner.symbol in taken:
                    owner = replace(owner, symbol=next(free))
                taken.add(owner.symbol)
                admitted.append(owner)
                self.store.put(_OWNER, owner.id, owner)
                self.store.touch(TOPIC)
        return admitted

    def _known(self, owner_id: str) -> Owner:
        if owner := self.owner(owner_id):
            return owner
        raise Refusal("That collection is no longer in the library.")

    def _forget_owner(self, owner_id: str) -> None:
        self.store.delete(_OWNER, owner_id)
        self.store.touch(TOPIC)
