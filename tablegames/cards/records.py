"""What the library keeps about a card and about its owner."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal

import msgspec

from tablegames.engine import Value
from tablegames.engine.cards import CardT
from tablegames.storage.seats import MAX_NAME

MAX_CARDS = 20_000
MAX_OWNERS = MAX_CARDS
MAX_TIES = 100
MAX_SYMBOL = 8
MAX_PICTURE_BYTES = 200_000

OwnerId = Annotated[str, msgspec.Meta(pattern=r"^[\w-]{0,40}\Z")]
Symbol = Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_SYMBOL)]
Moment = Annotated[float, msgspec.Meta(ge=0, le=9e9)]
Happening = Literal[
    "made", "edited", "vetoed", "allowed", "dealt", "signed", "won", "punished", "ripped", "given"
]


class Owner(Value):
    """Somebody with a collection. Two may have one name, and their symbols tell them apart."""

    id: OwnerId
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_NAME)]
    symbol: Symbol
    group: Annotated[str, msgspec.Meta(max_length=MAX_NAME)] = ""
    """The name of their class, if they have one."""
    pupils: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_TIES)] = ()
    """Their id on each register that they have played from, the latest last."""
    merged: tuple[OwnerId, ...] = ()
    """The ids of collections merged into this one, which games, histories and files still use."""

    @property
    def signed_name(self) -> str:
        return f"{self.name} {self.symbol}"

    @property
    def label(self) -> str:
        return f"{self.signed_name} ({self.group})" if self.group else self.signed_name

    @property
    def known_as(self) -> tuple[str, ...]:
        """What may be typed to mean them."""
        return self.name, self.signed_name, self.label


class Event(Value):
    """A line of a card's history. It holds no name, so deleting an owner leaves none behind."""

    at: Moment
    what: Happening
    owner: OwnerId = ""
    """Who made it, was dealt or given it, or won it; or whose it was when it was punished."""
    playing: Annotated[str, msgspec.Meta(max_length=40)] = ""
    """The game in which it happened, so that no copy of the library counts that game twice."""

    def told(self, name: str = "") -> str:
        """The event in a few words, given its owner's name: "Won by Asha"."""
        link = {"made": "by", "won": "by", "dealt": "to", "given": "to"}.get(self.what)
        return self.what.capitalize() + (f" {link} {name}" if link and name else "")


class Holding(Value, Generic[CardT]):
    """One card in the library, front and back. `maker` and `owner` are owners' ids, or empty."""

    kind: str
    card: CardT
    history: Annotated[tuple[Event, ...], msgspec.Meta(min_length=1)]
    maker: OwnerId = ""
    owner: OwnerId = ""
    vetoed: bool = False
    signatures: Annotated[tuple[Symbol, ...], msgspec.Meta(max_length=20)] = ()
    star: bool = False
    """Whether the star is filled. A signed card has an empty one until it is punished."""
    ripped: bool = False

    @property
    def id(self) -> str:
        return self.card.id

    @property
    def prototype(self) -> bool:
        return not self.signatures


AnyHolding = Holding[Any]


@dataclass(frozen=True)
class Page:
    """One page of a search, newest card first. Pages count from 1."""

    holdings: tuple[AnyHolding, ...]
    total: int
    number: int
    pages: int
    unreadable: int = 0
    """How many that belong on this page were passed over."""
