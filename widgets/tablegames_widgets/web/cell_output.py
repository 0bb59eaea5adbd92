"""Plain HTML for a notebook's cell to print."""

from functools import cache

from markupsafe import Markup

from . import assets
from .templates import render


def styled(body: Markup) -> str:
    """A cell's output with its own styles, since no widget need be on the page to bring them."""
    return str(render("web/cell_output.html", style=_style(), body=body))


@cache
def _style() -> str:
    sheets = assets.STATIC / "theme.css", assets.PACKAGE / "web" / "cell_output.css"
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
