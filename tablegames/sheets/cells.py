"""A cell's text: tidied on the way in, and made harmless on the way out."""

import unicodedata

from .text_files import visible

Grid = dict[int, list[str]]
"""Each row's cells, by its line or row number."""

_FORMULA_STARTS = ("=", "+", "-", "@")


def defused(cell: str | float) -> str | float:
    if isinstance(cell, str) and visible(cell).lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def tidy(grid: Grid) -> Grid:
    """Trim every cell, and drop rows that are empty or only Markdown's rules and fences."""
    rows = {line: [_trimmed(cell) for cell in cells] for line, cells in grid.items()}
    return {line: cells for line, cells in rows.items() if "".join(cells).strip("-:`")}


def _trimmed(cell: str) -> str:
    cell = unicodedata.normalize("NFC", visible(cell)).strip()
    defused = cell.startswith("'") and cell[1:].lstrip().startswith(_FORMULA_STARTS)
    return cell[1:].lstrip() if defused else cell
