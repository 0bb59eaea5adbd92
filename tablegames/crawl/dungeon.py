"""The map: where a hero can walk, and where a location can go (C3 to C5)."""

from collections.abc import Iterable
from functools import cache

from .state import COLUMNS, ENTRANCE, ROWS, STRIDE, Square, Tile

Path = tuple[Square, ...]
"""From where the hero stands to where the walk ends, both included."""


@cache
def beside(square: Square) -> tuple[Square, ...]:
    x, y = square
    sides = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
    return tuple(side for side in sides if side[0] in COLUMNS and side[1] in ROWS)


def tile_at(tiles: Iterable[Tile], square: Square) -> Tile | None:
    for tile in tiles:
        if tile.square == square:
            return tile
    return None


def _paths(tiles: tuple[Tile, ...], start: Square) -> dict[Square, Path]:
    """A shortest way to each square within a walk, whether or not it holds a location."""
    safe = {ENTRANCE, *[tile.square for tile in tiles if tile.cleared_by]}
    shortcuts = [t.square for t in tiles if t.cleared_by and t.card.feature == "shortcut"]
    paths: dict[Square, Path] = {start: (start,)}
    frontier = [start]
    for _ in range(STRIDE):
        onward = []
        for here in frontier:
            passages = shortcuts if here == ENTRANCE else [ENTRANCE] if here in shortcuts else []
            for there in (*beside(here), *passages):
                if there not in paths:
                    paths[there] = (*paths[here], there)
                    if there in safe:
                        onward.append(there)
        frontier = onward
    del paths[start]
    return paths


def _mapped(tiles: tuple[Tile, ...]) -> set[Square]:
    return {ENTRANCE, *[tile.square for tile in tiles]}


def walks(tiles: tuple[Tile, ...], start: Square) -> dict[Square, Path]:
    mapped = _mapped(tiles)
    return {end: path for end, path in _paths(tiles, start).items() if end in mapped}


def sites(tiles: tuple[Tile, ...], hero: Square) -> tuple[Square, ...]:
    """The empty squares that the hero could enter or, failing that, any beside the map."""
    mapped = _mapped(tiles)
    near = _paths(tiles, hero).keys() - mapped
    return tuple(sorted(near or {side for square in mapped for side in beside(square)} - mapped))
