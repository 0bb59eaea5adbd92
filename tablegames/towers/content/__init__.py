"""The ready-made rooms."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from ..cards import Room


@cache
def rooms() -> tuple[Room, ...]:
    cards = tomllib.loads(files(__name__).joinpath("rooms.toml").read_text(encoding="utf-8"))
    return tuple(msgspec.convert({"id": id} | room, Room) for id, room in cards.items())
