"""The map: where a hero can walk, and where a location can go (C3 to C5)."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import product

from tablegames.engine import require

from .setup import CrawlSetup
from .state import ENTRANCE, Square, Tile

Path = tuple[Square, ...]
"""From where the hero stands to where the walk ends, both included."""
Size = tuple[int, int]
"""The grid's width and height."""


@cache
def _grid(size: Size) -> Mapping[Square, tuple[Square, ...]]:
    """C3: every square, with those beside it. The entrance is in the middle."""
    columns, rows = (range(-((span - 1) // 2), span // 2 + 1) for span in size)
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


def walks(setup: CrawlSetup, tiles: tuple[Tile, ...], start: Square) -> Mapping[Square, Path]:
    """A shortest way to each square of the map that is within a walk."""
    return _walks((setup.map_width, setup.map_height), setup.stride, tiles, start)


def sites(setup: CrawlSetup, tiles: tuple[Tile, ...], hero: Square) -> tuple[Square, ...]:
    """The empty squares that the hero could enter or, failing that, any beside the map."""
    return _sites((setup.map_width, setup.map_height), setup.stride, tiles, hero)


# A view offers these squares, and then the move is checked against them. Each is found once.
@lru_cache(maxsize=64)
def _walks(
    size: Size, stride: int, tiles: tuple[Tile, ...], start: Square
) -> Mapping[Square, Path]:
    mapped, paths = _mapped(tiles), _paths(size, stride, _cleared(tiles), start)
    return {end: path for end, path in paths.items() if end in mapped}


@lru_cache(maxsize=64)
def _sites(size: Size, stride: int, tiles: tuple[Tile, ...], hero: Square) -> tuple[Square, ...]:
    mapped = _mapped(tiles)
    near = _paths(size, stride, _cleared(tiles), hero).keys() - mapped
    return tuple(sorted(near or {side for at in mapped for side in _grid(size)[at]} - mapped))


@lru_cache(maxsize=64)
def _paths(
    size: Size, stride: int, cleared: tuple[Tile, ...], start: Square
) -> Mapping[Square, Path]:
    """A shortest way to each square within a walk, whether or not it holds a location."""
    beside, safe = _grid(size), _mapped(cleared)
    shortcuts = [tile.square for tile in cleared if tile.card.feature == "shortcut"]
    passages = {ENTRANCE: tuple(shortcuts), **dict.fromkeys(shortcuts, (ENTRANCE,))}
    paths: dict[Square, Path] = {start: (start,)}
    frontier = [start]
    for here in frontier:
        path = paths[here]
        for there in beside[here] + passages.get(here, ()):
            if there not in paths:
                paths[there] = (*path, there)
                if there in safe and len(path) < stride:
                    frontier.append(there)
    del paths[start]
    return paths


def _mapped(tiles: tuple[Tile, ...]) -> set[Square]:
    return {ENTRANCE, *[tile.square for tile in tiles]}


def _cleared(tiles: tuple[Tile, ...]) -> tuple[Tile, ...]:
    return tuple([tile for tile in tiles if tile.cleared_by])
