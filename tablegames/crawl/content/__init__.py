"""The ready-made heroes and locations (X1)."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from tablegames.engine.cards import CardT

from ..cards import Hero, Location


def _read(name: str, kind: type[CardT]) -> tuple[CardT, ...]:
    cards = tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))
    return tuple(msgspec.convert({"id": id} | card, kind) for id, card in cards.items())


@cache
def heroes() -> tuple[Hero, ...]:
    return _read("heroes", Hero)


@cache
def locations() -> tuple[Location, ...]:
    return _read("locations", Location)
