"""What every result can become: a table, a spreadsheet, a data frame and a chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tablegames.engine.drawn import Drawn, front_end
from tablegames.sheets import write_csv

from .shares import Share

if TYPE_CHECKING:
    import pandas

Row = Sequence[str | float]


class Result(Drawn):
    """A subclass supplies `rows`. It is no ABC, so that a `Value` can be one."""

    __slots__ = ()

    def rows(self) -> Sequence[Row]:
        """A table, headings first."""
        raise NotImplementedError

    def to_csv(self, path: str | PathLike[str] | None = None) -> bytes | None:
        """Write `rows()` to a file or, with no path, return that file's contents."""
        data = write_csv(self.rows())
        if path is None:
            return data
        Path(path).write_bytes(data)
        return None

    def to_frame(self) -> pandas.DataFrame:
        """`rows()` as a pandas `DataFrame`."""
        try:
            import pandas
        except ModuleNotFoundError as missing:
            advice = "Run “%pip install pandas” in a cell. rows() and to_csv() work without it."
            raise ModuleNotFoundError(f"to_frame() needs pandas. {advice}") from missing
        headings, *rows = self.rows()
        return pandas.DataFrame(rows, columns=list(headings))

    def figure(self) -> Any:
        """Its chart, as a plotly `Figure` to change or to save."""
        return front_end().figure_of(self)


def rows_of_wins(heading: str, shares: Mapping[str, Share]) -> list[Row]:
    return [
        (heading, "wins", "games", "win rate", "95% low", "95% high"),
        *((name, s.hits, s.runs, s.value, s.low, s.high) for name, s in shares.items()),
    ]


def rows_of_odds(heading: str, chances: Mapping[Any, Fraction]) -> list[Row]:
    """A fraction has two columns, since a spreadsheet would take 1/12 for a date."""
    return [
        (heading, "chance", "ways", "out of"),
        *((what, float(p), p.numerator, p.denominator) for what, p in chances.items()),
    ]
