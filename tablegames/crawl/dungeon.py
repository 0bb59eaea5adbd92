"""The map: where a hero can walk, and where a location can go (C3 to C5)."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product

from tablegames.engine import require

from .setup import CrawlSetup
from .state import ENTRANCE, Square, Tile

Path = tuple[Square, ...]
"""From where the hero stands to where the walk ends, both included."""


@cache
def _grid(width: int, height: int) -> Mapping[Square, tuple[Square, ...]]:
    """C3: every square, with those beside it. The entrance is in the middle."""
    columns, rows = (range(-((size - 1) // 2), size // 2 + 1) for size in (width, height))
    squares = set(product(columns, rows))
    return {
        (x, y): tuple(s for s in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if s in squares)
        for x, y in squares
    }


def check_room(setup: CrawlSetup) -> None:
    """C3: every location needs a square, even one that is yet to be written."""
    squares = setup.map_width * setup.map_height - 1
    most = setup.locations_needed + setup.writing * setup.writes_each * len(setup.seats)
    require(
        most <= squares,
        f"A map of {setup.map_width} by {setup.map_height} has room for {squares} locations, "
        f"and this game can have {most}. Make it larger, or take fewer each.",
        "C3",
    )


def tile_at(tiles: Iterable[Tile], square: Square) -> Tile | None:
    for tile in tiles:
        if tile.square == square:
            return tile
    return None


def _paths(setup: CrawlSetup, tiles: tuple[Tile, ...], start: Square) -> dict[Square, Path]:
    """A shortest way to each square within a walk, whether or not it holds a location."""
    safe = {ENTRANCE, *[tile.square for tile in tiles if tile.cleared_by]}
    shortcuts = [t.square for t in tiles if t.cleared_by and t.card.feature == "shortcut"]
    paths: dict[Square, Path] = {start: (start,)}
    frontier, beside = [start], _grid(setup.map_width, setup.map_height)
    for _ in range(setup.stride):
        onward = []
        for here in frontier:
            passages = shortcuts if here == ENTRANCE else [ENTRANCE] if here in shortcuts else []
            for there in (*beside[here], *passages):
                if there not in paths:
                    paths[there] = (*paths[here], there)
                    if there in safe:
                        onward.append(there)
        frontier = onward
    del paths[start]
    return paths


def _mapped(tiles: tuple[Tile, ...]) -> set[Square]:
    return {ENTRANCE, *[tile.square for tile in tiles]}


def walks(setup: CrawlSetup, tiles: tuple[Tile, ...], start: Square) -> dict[Square, Path]:
    mapped = _mapped(tiles)
    return {end: path for end, path in _paths(setup, tiles, start).items() if end in mapped}


def sites(setup: CrawlSetup, tiles: tuple[Tile, ...], hero: Square) -> tuple[Square, ...]:
    """The empty squares that the hero could enter or, failing that, any beside the map."""
    mapped, beside = _mapped(tiles), _grid(setup.map_width, setup.map_height)
    near = _paths(setup, tiles, hero).keys() - mapped
    return tuple(sorted(near or {side for square in mapped for side in beside[square]} - mapped))
