"""Each colour's shape as an SVG path, read from `cells.css` so that it is drawn up only once."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from tablegames.leader import Colour

_SHAPE = re.compile(r"\.cell-(\w+) \{[^}]*--cell-shape: (\w+)\(([^)]*)\)")


@cache
def outline(colour: Colour, size: int = 100) -> str:
    """A shape so wide, in moves from its centre: put `M x y` before it."""
    kind, shares = _shapes()[colour]
    if kind == "circle":
        radius = round(size * shares[0])
        arc = f"a{radius} {radius} 0 1 0"
        return f"m{-radius} 0{arc} {2 * radius} 0{arc} {-2 * radius} 0z"
    if kind == "inset":
        near, far = shares[0], 1 - shares[0]
        shares = [near, near, far, near, far, far, near, far]
    places = [round(size * (share - 0.5)) for share in shares]
    corners = [(0, 0), *zip(places[::2], places[1::2], strict=True)]
    return "m" + " ".join(f"{x - a} {y - b}" for (a, b), (x, y) in pairwise(corners)) + "z"


@cache
def _shapes() -> dict[str, tuple[str, list[float]]]:
    css = (Path(__file__).parents[1] / "cells.css").read_text(encoding="utf-8")
    return {
        name: (kind, [float(number) / 100 for number in re.findall(r"[\d.]+", numbers)])
        for name, kind, numbers in _SHAPE.findall(css)
    }
