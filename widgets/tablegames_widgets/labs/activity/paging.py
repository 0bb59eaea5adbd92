"""A class shared among pages that the back row can read, with nothing cut off."""

from collections.abc import Sequence
from math import ceil

from .wall import Tile

TILES_A_PAGE = 32
LINES_A_COLUMN = 32
LINES_ALONE = 20
"""Up to this, a chart is one wide column."""
LETTERS_A_LINE = 56
MOST_CHANGES = 4
"""On a chart. Any more are counted."""

Column = list[Tile]


def wall_pages(tiles: Sequence[Tile]) -> list[list[Tile]]:
    size = ceil(len(tiles) / ceil(len(tiles) / TILES_A_PAGE)) if tiles else 1
    return [list(tiles[at : at + size]) for at in range(0, len(tiles), size)] or [[]]


def chart_pages(tiles: Sequence[Tile]) -> list[list[Column]]:
    """What each handed in, or else is trying, with the highest figure first."""
    rows = [row for tile in tiles if (row := tile.as_handed_in()).figure is not None]
    rows.sort(key=lambda row: -(row.figure or 0))
    total = lines(rows)
    if total <= LINES_ALONE:
        return [[rows]]
    count = 2 * ceil(total / (2 * LINES_A_COLUMN))
    columns: list[Column] = [[] for _ in range(count)]
    above = 0
    for row in rows:
        columns[above * count // total].append(row)
        above += _lines(row)
    return [columns[at : at + 2] for at in range(0, count, 2)]


def lines(column: Column) -> int:
    return sum(map(_lines, column))


def _lines(row: Tile) -> int:
    changes = row.shown.changes
    written = sum(ceil(len(change) / LETTERS_A_LINE) for change in changes[:MOST_CHANGES])
    return 1 + max(1, written) + (len(changes) > MOST_CHANGES)
