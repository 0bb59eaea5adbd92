"""Plain HTML for a notebook's cell to print. It needs no script, widget or server."""

import zlib
from functools import lru_cache

from markupsafe import Markup

from . import art, assets
from .pruning import classes_in, pruned
from .templates import render

_OWN_CLASSES = frozenset({"tg", "lesson-output"})

# Jupyter gives these a look of its own in any output, which a widget is spared.
_RESET = ":where(table,thead,tbody,tr,th,td,p,h1,h2,h3,h4,ul,ol,li,dl,dt,dd,figure,blockquote,hr)"


def styled(body: Markup) -> str:
    """With the styles that it needs, since no widget need be on the page to bring them."""
    mark, style = _style(classes_in(body) | _OWN_CLASSES)
    return art.carried(render("web/cell_output.html", mark=mark, style=style, body=body))


@lru_cache(maxsize=64)
def _style(classes: frozenset[str]) -> tuple[str, str]:
    """They reach only what bears the mark, so they cannot overrule a widget's on the same page.

    No element has the id. It makes every rule outrank Jupyter's.
    """
    mark = f"tg-{zlib.crc32(' '.join(sorted(classes)).encode()):x}"
    inside = f":is(#tg,.{mark},.{mark} *)"
    return mark, f"{_RESET}{inside}{{all:revert}}\n{pruned(assets.stylesheet(), classes, inside)}"
