"""The ready-made cards."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from ..cards import DubiousCard

SCHOOL_WORDS: dict[str, str] = {}


def _read(name: str) -> tuple[DubiousCard, ...]:
    cards = tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))
    return tuple(msgspec.convert({"id": id} | card, DubiousCard) for id, card in cards.items())


@cache
def starters() -> tuple[DubiousCard, ...]:
    """The signed set that tops up a short collection (D3)."""
    return _read("starters")


@cache
def trophies() -> tuple[DubiousCard, ...]:
    """Prototypes for a table that has made none."""
    return _read("trophies")


def ready_made() -> tuple[DubiousCard, ...]:
    return (*starters(), *trophies())
