"""A kind of card that belongs to no game."""

from typing import Annotated, Literal

from msgspec import Meta

from tablegames.cards import Library
from tablegames.engine import require
from tablegames.engine.cards import Card, CardKind
from tablegames.storage.store import Store

WEBP = b"RIFF\x04\0\0\0WEBP"


class Hero(Card):
    might: Annotated[int, Meta(ge=0, le=9, title="Strength")] = 3
    home: Literal["cave", "tower"] = "cave"
    flies: bool = False
    tricks: tuple[str, ...] = ()


class Room(Card):
    pass


def check(hero):
    require(not hero.flies or hero.might < 9, "The mightiest cannot fly.")


HERO = CardKind("hero", "hero", Hero, tuple, check)


def library_at(folder):
    return Library(Store(folder), {"hero": HERO, "room": CardKind("room", "room", Room, tuple)})
