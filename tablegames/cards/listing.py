"""A short document for each card, keyed by kind and age, so that a search decodes one page."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tablegames.storage.store import Store

from .owners import folded
from .records import AnyHolding

MAX_SEARCH_WORDS = 10

_LISTING = "card-listing"


def enter(store: Store, holding: AnyHolding) -> None:
    card = holding.card
    listing = {
        "words": folded(f"{card.title} {card.text} {card.flavour}"),
        "picture": card.picture,
        "owner": holding.owner,
        "maker": holding.maker,
        "prototype": holding.prototype,
        "vetoed": holding.vetoed,
        "ripped": holding.ripped,
    }
    store.put(_LISTING, _key(holding), listing)


def strike_out(store: Store, holding: AnyHolding) -> None:
    store.delete(_LISTING, _key(holding))


def has_picture(store: Store, picture_id: str) -> bool:
    using = f"SELECT 1 FROM documents WHERE kind = ? AND {_field('picture')} = ? LIMIT 1"
    return bool(store.sql(using, _LISTING, picture_id))


class Listed(NamedTuple):
    id: str
    made: float
    owner: str
    maker: str


def everything(store: Store) -> Iterator[Listed]:
    every = f"SELECT key, {_field('owner')}, {_field('maker')} FROM documents WHERE kind = ?"
    for key, owner, maker in store.sql(every, _LISTING):
        _, made, card_id = key.split("/", 2)
        yield Listed(card_id, float(made), owner, maker)


class Matches:
    """The cards of a kind, or of any, that have all these words and these fields' values."""

    def __init__(self, store: Store, kind: str, words: str, fields: Mapping[str, object]) -> None:
        prefix = f"{kind}/" if kind else ""
        wanted = folded(words[:200].encode(errors="ignore").decode()).split()[:MAX_SEARCH_WORDS]
        tests = [
            "kind = ? AND key >= ? AND key < ?",
            *[f"instr({_field('words')}, ?)"] * len(wanted),
            *(f"{_field(name)} = ?" for name in fields),
        ]
        self._store = store
        self._where = f"FROM documents WHERE {' AND '.join(tests)}"
        self._values = (_LISTING, prefix, prefix + "\U0010ffff", *wanted, *fields.values())

    def count(self) -> int:
        return int(self._store.sql(f"SELECT count(*) {self._where}", *self._values)[0][0])

    def ids(self, start: int, most: int) -> list[str]:
        """The newest first."""
        newest = f"SELECT key {self._where} ORDER BY key DESC LIMIT ? OFFSET ?"
        keys = self._store.sql(newest, *self._values, most, start)
        return [key.rpartition("/")[2] for (key,) in keys]


def _key(holding: AnyHolding) -> str:
    return f"{holding.kind}/{holding.history[0].at:017.6f}/{holding.id}"


def _field(name: str) -> str:
    return f"json_extract(CAST(body AS TEXT), '$.{name}')"
