"""A few labelled bars: the simplest picture that a notebook's cell can print."""

from dataclasses import dataclass

from ..web import render
from ..web.cell_output import styled


@dataclass(frozen=True)
class Bar:
    label: str
    length: float
    """From 0 to 1."""
    words: str


@dataclass(frozen=True, repr=False)
class Bars:
    title: str
    bars: tuple[Bar, ...]
    small_print: str

    def __repr__(self) -> str:
        rows = (f"{bar.label}: {bar.words}" for bar in self.bars)
        return "\n".join([self.title, *rows, self.small_print])

    def _repr_html_(self) -> str:
        return styled(render("charts/bars.html", chart=self))
