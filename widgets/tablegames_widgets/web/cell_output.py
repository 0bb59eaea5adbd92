"""Plain HTML for a notebook's cell to print."""

from functools import cache

from markupsafe import Markup

from . import assets
from .templates import render


def styled(body: Markup, *sheets: str) -> str:
    """A cell's output with its own styles, since no widget need be on the page to bring them."""
    return str(render("web/cell_output.html", style=_style(*sheets), body=body))


@cache
def _style(*sheets: str) -> str:
    names = "web/static/theme.css", "web/cell_output.css", *sheets
    return assets.styles(assets.PACKAGE / name for name in names)
