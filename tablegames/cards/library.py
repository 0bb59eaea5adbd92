"""The cards in a store: adding, changing and finding them."""

import hashlib
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.engine.values import read_value
from tablegames.storage.store import Store

from . import listing
from .owners import MAKE_ROOM, TOPIC, Owners
from .records import MAX_CARDS, MAX_PICTURE_BYTES, AnyHolding, Event, Holding, Page

PAGE_SIZE = 24
TRIES = "card-try"
"""The kind of document for a playtest. Its key begins `CARD_ID/`, and it goes with the card."""

_CARD = "card"
_PICTURE = "card-picture"


def new_card_id() -> str:
    return secrets.token_hex(8)


class Library(Owners):
    """Every change is all or nothing, and several become one inside `store.transaction()`."""

    topic = TOPIC
    """Touched by every change to a card or an owner. Put it among a screen's `topics`."""

    def __init__(self, store: Store, kinds: Mapping[str, AnyCardKind]) -> None:
        super().__init__(store)
        self.kinds = kinds

    def kind(self, name: str) -> AnyCardKind:
        require(name in self.kinds, f"There is no kind of card called “{name[:40]}” here.")
        return self.kinds[name]

    def checked(self, kind: str, card: Card | Mapping[str, object]) -> Any:
        """A card, or its fields, as a card of this kind that breaks no rule. Nothing is kept."""
        sort = self.kind(kind)
        fields = msgspec.to_builtins(card) if isinstance(card, Card) else card
        made = read_value(fields, sort.card, f"That {sort.label}")
        sort.check(made)
        return made

    def add(self, kind: str, card: Card, *, maker: str = "") -> AnyHolding:
        """Keep a new prototype, under an id of its own. Its maker, an owner's id, owns it."""
        return self.add_all(kind, [card], maker=maker)[0]

    def add_all(self, kind: str, cards: Iterable[Card], *, maker: str = "") -> list[AnyHolding]:
        holdings = []
        for card in cards:
            card = self.checked(kind, replace(card, id=new_card_id()))
            holdings.append(Holding(kind, card, (Event(time.time(), "made", maker),), maker, maker))
        with self.store.transaction():
            if maker:
                self.known(maker)
            self.put(*holdings)
        return holdings

    def edit(self, card_id: str, card: Card) -> AnyHolding:
        """Rewrite a prototype. A veto stands until it is lifted."""
        with self.store.transaction():
            holding = self.get(card_id)
            require(holding.prototype, "A signed card cannot be changed. Make a new one from it.")
            card = self.checked(holding.kind, replace(card, id=card_id))
            if card == holding.card:
                return holding
            return self.record(replace(holding, card=card), Event(time.time(), "edited"))

    def veto(self, card_id: str, vetoed: bool = True) -> AnyHolding:
        """Keep a card out of new games, or allow it again."""
        with self.store.transaction():
            holding = self.get(card_id)
            if holding.vetoed == vetoed:
                return holding
            event = Event(time.time(), "vetoed" if vetoed else "allowed")
            return self.record(replace(holding, vetoed=vetoed), event)

    def delete(self, card_id: str) -> None:
        """Remove a card, its history and its tries for good, and its picture if no other has it."""
        self.discard(card_id)
        self.store.scrub()

    def discard(self, card_id: str) -> None:
        """As `delete`, within a larger transaction. Scrub the store once that has ended."""
        with self.store.transaction():
            holding = self.get(card_id)
            self.store.delete(_CARD, card_id)
            listing.strike_out(self.store, holding)
            self._drop_if_unused(holding.card.picture)
            for key in self.store.keys(TRIES, f"{card_id}/"):
                self.store.delete(TRIES, key)
            self.store.touch(TOPIC)

    def delete_owner(self, owner_id: str) -> None:
        """Forget a person's name everywhere. Their cards become nobody's."""
        with self.store.transaction():
            owner_id = self.known(owner_id).id
            for holding in self.search(owner=owner_id, size=MAX_CARDS).holdings:
                self.put(replace(holding, owner=""))
            self.forget_owner(owner_id)
        self.store.scrub()

    def record(self, holding: AnyHolding, event: Event) -> AnyHolding:
        """Keep a card as it is after an event, such as a game's end, which joins its history."""
        holding = replace(holding, history=(*holding.history, event))
        self.put(holding)
        return holding

    def put(self, *holdings: AnyHolding) -> None:
        """Keep holdings just as given, unchecked. For games and imports."""
        with self.store.transaction():
            befores = [self.find(holding.id) for holding in holdings]
            if new := befores.count(None):  # Counting takes a pass over every card.
                [(count,)] = self.store.sql("SELECT count(*) FROM documents WHERE kind = ?", _CARD)
                room = count + new <= MAX_CARDS
                require(room, f"The library can hold at most {MAX_CARDS:,} cards. {MAKE_ROOM}")
            replaced = [before for before in befores if before]
            for before in replaced:
                listing.strike_out(self.store, before)
            for holding in holdings:
                self.store.put(_CARD, holding.id, holding)
                listing.enter(self.store, holding)
                self.store.touch(TOPIC)
            kept = {holding.card.picture for holding in holdings}
            for picture_id in {before.card.picture for before in replaced} - kept:
                self._drop_if_unused(picture_id)

    def find(self, card_id: str) -> AnyHolding | None:
        """One that cannot be read counts as missing: it hides no other, and an import mends it."""
        try:
            fields = self.store.get(_CARD, card_id, dict[str, Any])
            if fields is None:
                return None
            card = msgspec.convert(fields.pop("card"), self.kind(fields["kind"]).card)
            return replace(msgspec.convert({**fields, "card": None}, AnyHolding), card=card)
        except (msgspec.ValidationError, KeyError):
            return None

    def was_deleted(self, card_id: str) -> bool:
        return self.store.revision_of(f"{_CARD}/{card_id}") > 0 and self.find(card_id) is None

    def get(self, card_id: str) -> AnyHolding:
        if holding := self.find(card_id):
            return holding
        raise Refusal("That card is no longer in the library.")

    def search(
        self,
        kind: str = "",
        words: str = "",
        *,
        owner: str | None = None,
        maker: str | None = None,
        prototype: bool | None = None,
        vetoed: bool | None = None,
        ripped: bool | None = None,
        page: int = 1,
        size: int = PAGE_SIZE,
    ) -> Page:
        """Cards with all these words in their title, text or flavour. None means either way.

        A page past the end gives the last one.
        """
        people = {"owner": owner, "maker": maker}
        marks = {"prototype": prototype, "vetoed": vetoed, "ripped": ripped}
        fields = {name: value for name, value in {**people, **marks}.items() if value is not None}
        matches = listing.Matches(self.store, kind, words, fields)
        with self.store.transaction(write=False):
            total = matches.count()
            pages = max(1, -(-total // size))
            number = min(max(1, page), pages)
            ids = matches.ids((number - 1) * size, size)
            holdings = tuple(holding for holding in map(self.find, ids) if holding)
        return Page(holdings, total, number, pages, len(ids) - len(holdings))

    def holdings(self, kind: str = "") -> Iterator[AnyHolding]:
        """Every card, or every card of one kind."""
        return iter(self.search(kind, size=MAX_CARDS).holdings)

    def put_picture(self, webp: bytes) -> str:
        """Keep a picture that is already a small WebP. Its id is its digest."""
        require(webp[:4] == b"RIFF" and webp[8:12] == b"WEBP", "A kept picture must be a WebP.")
        fits = len(webp) <= MAX_PICTURE_BYTES
        require(fits, f"A kept picture can be at most {MAX_PICTURE_BYTES // 1000} kB.")
        picture_id = hashlib.sha256(webp).hexdigest()
        if self.picture(picture_id) is None:
            self.store.put(_PICTURE, picture_id, webp)
        return picture_id

    def picture(self, picture_id: str) -> bytes | None:
        return self.store.get(_PICTURE, picture_id, bytes)

    def _drop_if_unused(self, picture_id: str) -> None:
        if picture_id and not listing.has_picture(self.store, picture_id):
            self.store.delete(_PICTURE, picture_id)
