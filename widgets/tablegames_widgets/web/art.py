"""The pictures that we draw for cards: files in each game's `art/`, and creatures by number.

A page gives only a picture's address. One that must do without our server carries it instead.
"""

import base64
import re
import zlib
from functools import cache
from math import prod
from string import Template

from tablegames.games import GAMES

from .. import site
from .assets import PACKAGE

CREATURE = "creature"
_CREATURE_PARTS = {"body": 6, "top": 6, "eyes": 5, "mouth": 5, "colour": 8}
CREATURES = prod(_CREATURE_PARTS.values())

ROUTE = r"art/(\w+)/([\w-]+)\.svg"


def url(folder: str, name: str) -> str:
    """`folder` is a game's name, or `CREATURE`."""
    return site.url(f"art/{folder}/{name}.svg")


def creature_url(title: str) -> str:
    """By a title's first letters, so that the creature settles while it is typed."""
    return url(CREATURE, str(zlib.crc32(title.removeprefix("The ")[:10].encode()) % CREATURES))


def drawing(folder: str, name: str) -> str | None:
    if folder != CREATURE:
        return _drawings().get((folder, name))
    return _creature(int(name)) if re.fullmatch(r"[0-9]{1,4}", name) else None


def carried(html: str) -> str:
    """The same page, with each of our pictures in place of its address."""
    return re.sub(f'src="{re.escape(site.url())}{ROUTE}"', _as_data, html)


def _as_data(address: re.Match[str]) -> str:
    svg = drawing(address[1], address[2])
    if svg is None:
        return address[0]
    return f'src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"'


@cache
def _drawings() -> dict[tuple[str, str], str]:
    return {
        (game, path.stem): path.read_text(encoding="utf-8")
        for game in GAMES
        for path in (PACKAGE / game / "art").glob("*.svg")
    }


def _creature(number: int) -> str:
    chosen = {}
    for part, choices in _CREATURE_PARTS.items():
        number, chosen[part] = divmod(number, choices)
    return _creature_kit().substitute(chosen)


@cache
def _creature_kit() -> Template:
    return Template((PACKAGE / "web" / "creature.svg").read_text(encoding="utf-8"))
