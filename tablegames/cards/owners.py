"""The people who have collections, each with a symbol to sign with."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from itertools import chain, product

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.engine.values import read_value
from tablegames.storage.seats import tidy_name
from tablegames.storage.store import Store

from .records import MAX_OWNERS, MAX_TIES, Owner

TOPIC = "library"
MAKE_ROOM = "To make room, the teacher can delete old collections under Owners, on the Cards page."
_OWNER = "card-owner"
_LINK = "card-owner-link"
"""Leads to an owner's id from `pupil/ID`, and from `merged/ID`."""
# They print in black and white, and leave the plainest shapes for guests.
_SHAPES = "✚✿♞☾✦♜✱◐♫⚑❖♛✪§Ω∞"


def folded(text: str) -> str:
    """Text as it is compared: without case, accents or spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def _symbols_other_than(taken: Set[str]) -> Iterator[str]:
    shapes = chain.from_iterable(product(_SHAPES, repeat=count) for count in (1, 2, 3, 4))
    return (symbol for symbol in map("".join, shapes) if symbol not in taken)


def _links(owner: Owner) -> list[str]:
    return [*(f"pupil/{id}" for id in owner.pupils), *(f"merged/{id}" for id in owner.merged)]


class Owners:
    """The half of a `Library` that knows people."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def owners(self) -> list[Owner]:
        """Everybody, in order of name."""
        rows = self.store.sql("SELECT body FROM documents WHERE kind = ?", _OWNER)
        everybody = []
        for (body,) in rows:
            with suppress(msgspec.DecodeError):  # One that cannot be read must not hide the others.
                everybody.append(msgspec.json.decode(body, type=Owner))
        return sorted(everybody, key=lambda owner: (folded(owner.name), owner.symbol))

    def owner(self, owner_id: str) -> Owner | None:
        """None for a guest or somebody deleted. A merged collection's id leads to the whole."""
        return self.store.get(_OWNER, owner_id, Owner) or self._follow(f"merged/{owner_id}")

    def owner_for(self, pupil_id: str) -> Owner | None:
        """The collection that a pupil is tied to, whatever either is called now."""
        return self._follow(f"pupil/{pupil_id}")

    def owners_named(self, name: str) -> list[Owner]:
        wanted = folded(name)
        return [owner for owner in self.owners() if wanted in map(folded, owner.known_as)]

    def names_to_type(self) -> list[str]:
        """For `owner_named`, each owner's name: with their symbol, if it is another's too."""
        owners = self.owners()
        uses = Counter(folded(owner.name) for owner in owners)
        return [each.signed_name if uses[folded(each.name)] > 1 else each.name for each in owners]

    def owner_named(self, name: str) -> Owner:
        """The one owner of this name, who is added if need be. Refused if there are several."""
        with self.store.transaction():
            found = self.owners_named(name)
            either = " or ".join(f"“{owner.signed_name}”" for owner in found[:5])
            require(len(found) < 2, f"More than one collection belongs to a “{name}”: {either}.")
            return found[0] if found else self.add_owner(name)

    def add_owner(self, name: str, symbol: str = _SHAPES[0]) -> Owner:
        """A new owner, even if the name is in use. If the symbol is, a free one is chosen."""
        require(name.strip(), "A collection needs its owner's name.")
        fields = {"id": secrets.token_hex(8), "name": tidy_name(name), "symbol": symbol}
        return self.admit([read_value(fields, Owner, "That collection")])[0]

    def admit(self, owners: Iterable[Owner]) -> list[Owner]:
        """Add those who are not here yet. One whose symbol is taken gets another.

        Cards already signed keep the old symbol, as they would on paper. Pupils and merged
        ids are left to `tie` and `absorb`, since they may lead to somebody else here.
        """
        with self.store.transaction():
            new = {owner.id: owner for owner in owners if not self.owner(owner.id)}
            symbols = "SELECT json_extract(CAST(body AS TEXT), '$.symbol') FROM documents"
            taken = {symbol for (symbol,) in self.store.sql(f"{symbols} WHERE kind = ?", _OWNER)}
            room = len(taken) + len(new) <= MAX_OWNERS
            require(room, f"The library can hold at most {MAX_OWNERS:,} collections. {MAKE_ROOM}")
            free = _symbols_other_than(taken | {owner.symbol for owner in new.values()})
            admitted = []
            for owner in new.values():
                if owner.symbol in taken:
                    owner = replace(owner, symbol=next(free))
                taken.add(owner.symbol)
                admitted.append(self._keep(replace(owner, pupils=(), merged=())))
        return admitted

    def rename_owner(self, owner_id: str, name: str, group: str | None = None) -> Owner:
        """Correct a name, and perhaps the class. Their cards, symbol and pupil stay theirs."""
        require(name.strip(), "A collection needs its owner's name.")
        with self.store.transaction():
            owner = self.known(owner_id)
            group = owner.group if group is None else tidy_name(group)
            return self._keep(replace(owner, name=tidy_name(name), group=group))

    def tie(self, owner_id: str, pupil_id: str, group: str = "") -> Owner:
        """Make this a pupil's one collection. If it has no class yet, it takes hers."""
        with self.store.transaction():
            owner, before = self.known(owner_id), self.owner_for(pupil_id)
            if before == owner:
                return owner
            if before:
                self._keep(replace(before, pupils=tuple(p for p in before.pupils if p != pupil_id)))
            pupils = (*owner.pupils, pupil_id)[-MAX_TIES:]
            return self._keep(replace(owner, group=owner.group or group, pupils=pupils))

    def absorb(self, kept_id: str, other_ids: Iterable[str]) -> Owner:
        """Make these ids and their pupils lead to one owner. `ownership.merge` moves the cards."""
        with self.store.transaction():
            kept = before = self.known(kept_id)
            for other_id in other_ids:
                # One that is not here may yet come, in an older file or save.
                other = self.owner(other_id) or Owner(other_id, kept.name, kept.symbol)
                if other.id not in ("", kept.id, *kept.merged):
                    self.forget_owner(other.id)
                    kept = replace(
                        kept,
                        group=kept.group or other.group,
                        pupils=(*other.pupils, *kept.pupils)[-MAX_TIES:],
                        merged=(*kept.merged, other.id, *other.merged),
                    )
            return kept if kept == before else self._keep(kept)

    def _follow(self, link: str) -> Owner | None:
        owner_id = self.store.get(_LINK, link, str)
        return self.store.get(_OWNER, owner_id, Owner) if owner_id else None

    def _keep(self, owner: Owner) -> Owner:
        self.forget_owner(owner.id)
        self.store.put(_OWNER, owner.id, owner)
        for link in _links(owner):
            self.store.put(_LINK, link, owner.id)
        return owner

    def known(self, owner_id: str) -> Owner:
        if owner := self.owner(owner_id):
            return owner
        raise Refusal("That collection is no longer in the library.")

    def forget_owner(self, owner_id: str) -> None:
        """The name alone. `Library.delete_owner` sees to their cards too."""
        if owner := self.store.get(_OWNER, owner_id, Owner):
            for link in _links(owner):
                self.store.delete(_LINK, link)
            self.store.delete(_OWNER, owner_id)
        self.store.touch(TOPIC)
