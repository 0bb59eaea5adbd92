"""The people who have collections, each with a symbol to sign with."""

import secrets
import unicodedata
from itertools import chain, product

import msgspec

from ..refusal import Refusal, require
from ..store import Store
from ..values import read_value
from .records import MAX_OWNERS, Owner

TOPIC = "library"
_OWNER = "card-owner"
# They print in black and white, and leave the plainest shapes for guests.
_SHAPES = "✚✿♞☾✦♜✱◐♫⚑❖♛✪§Ω∞"


def folded(text: str) -> str:
    """Text as it is compared: without case, accents or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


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

    def add_owner(self, name: str, symbol: str = "") -> Owner:
        """A new owner, even if the name is in use. With no symbol given, a free one is chosen."""
        with self.store.transaction():
            return self._write_owner(secrets.token_hex(8), name, symbol)

    def change_owner(self, owner_id: str, name: str, symbol: str) -> Owner:
        """Cards already signed keep the old symbol, as they would on paper."""
        with self.store.transaction():
            self._known(owner_id)
            return self._write_owner(owner_id, name, symbol)

    def put_owner(self, owner: Owner) -> None:
        """Keep an owner just as given, as an import does."""
        with self.store.transaction():
            self.store.put(_OWNER, owner.id, owner)
            room = len(self.store.keys(_OWNER)) <= MAX_OWNERS
            require(room, f"The library can hold at most {MAX_OWNERS:,} collections.")
            self.store.touch(TOPIC)

    def _write_owner(self, owner_id: str, name: str, symbol: str) -> Owner:
        require(name.strip(), "A collection needs its owner's name.")
        taken = {owner.symbol for owner in self.owners() if owner.id != owner_id}
        shapes = chain.from_iterable(product(_SHAPES, repeat=count) for count in (1, 2, 3))
        symbol = symbol.strip() or next(s for s in map("".join, shapes) if s not in taken)
        require(symbol not in taken, f"Somebody else signs with {symbol}. Choose another symbol.")
        fields = {"id": owner_id, "name": " ".join(name.split()), "symbol": symbol}
        owner = read_value(fields, Owner, "That collection")
        self.put_owner(owner)
        return owner

    def _known(self, owner_id: str) -> Owner:
        if owner := self.owner(owner_id):
            return owner
        raise Refusal("That collection is no longer in the library.")

    def _forget_owner(self, owner_id: str) -> None:
        self.store.delete(_OWNER, owner_id)
        self.store.touch(TOPIC)
