"""The grid as it is drawn. An answer costs the drawing of one row."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from ...web import render
from ..taught.grid import Row

MOST_IN_ONE_BLOCK = 16
"""A larger class is shown as two blocks side by side, so that 28 fit with rows to tap."""


class GridView:
    def __init__(self) -> None:
        self._drawn: dict[str, tuple[Row, Markup]] = {}

    def blocks(self, rows: Sequence[Row]) -> list[Markup]:
        """Each is the body of a table."""
        lines = [self._line(row) for row in sorted(rows, key=lambda row: row.name.casefold())]
        half = len(lines) if len(lines) <= MOST_IN_ONE_BLOCK else (len(lines) + 1) // 2
        return [Markup("\n".join(block)) for block in (lines[:half], lines[half:]) if block]

    def _line(self, row: Row) -> Markup:
        drawn = self._drawn.get(row.pupil)
        if drawn is None or drawn[0] != row:
            drawn = self._drawn[row.pupil] = row, render("lessons/teacher/row.html", row=row)
        return drawn[1]


def whereabouts(rows: Sequence[Row]) -> Counter[str]:
    """How many pupils are at each step. With nobody connected, where they were last."""
    here = [row for row in rows if row.status != "away"] or rows
    return Counter(row.step for row in here if row.step)
