"""A small picture of a dish, for a wall of thirty, a history or a print-out."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from markupsafe import Markup

from tablegames.leader import COLOURS, Colour
from tablegames.leader.body import Row

from ...web.templates import render
from .shapes import outline

MOST_SHAPES = 60
RADIUS = 180
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def still(counts: Sequence[int]) -> Markup:
    """Beyond sixty cells the shapes are in proportion, though no colour is left out."""
    return _still(tuple(map(int, counts)))


@lru_cache(maxsize=512)
def _still(counts: Row) -> Markup:
    share = MOST_SHAPES / max(sum(counts), MOST_SHAPES)
    shapes = [
        colour
        for colour, count in zip(COLOURS, counts, strict=True)
        for _ in range(count and max(1, round(count * share)))
    ]
    Random(0).shuffle(shapes)
    size = round(min(70, 1.4 * RADIUS / math.sqrt(len(shapes) or 1)))
    paths: dict[Colour, str] = {}
    for place, colour in enumerate(shapes):  # As a sunflower sets its seeds.
        far = (RADIUS - size / 2) * math.sqrt((place + 0.5) / len(shapes))
        x, y = far * math.cos(place * GOLDEN_ANGLE), far * math.sin(place * GOLDEN_ANGLE)
        paths[colour] = f"{paths.get(colour, '')}M{x:.0f} {y:.0f}{outline(colour, size)}"
    present = [f"{count:,} {name}" for name, count in zip(COLOURS, counts, strict=True) if count]
    return render("leader/dish/still.svg", paths=paths, present=present)
