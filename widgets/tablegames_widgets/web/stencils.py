"""A template drawn once with holes in it, for a page of which little changes at a move."""

import re
from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup

from .lean_jinja import as_html
from .templates import render

# Nobody's words can pass for one, since their `<` is escaped.
_HOLE = re.compile(r"<hole (\w+)>")


class Stencil:
    def __init__(self, html: str) -> None:
        self._pieces = _HOLE.split(html)
        self._holes = self._pieces[1::2]

    def fill(self, **values: object) -> str:
        """HTML, though not yet `Markup`, since making one copies the page."""
        pieces = self._pieces.copy()
        pieces[1::2] = [
            value if type(value) is Markup else as_html(value)
            for value in map(values.__getitem__, self._holes)
        ]
        return "".join(pieces)


@lru_cache(maxsize=2048, typed=True)
def stencil(templates: tuple[str, ...], holes: tuple[str, ...], /, **context: Hashable) -> Stencil:
    """These templates in turn. They may only print a hole, and depend on the context alone."""
    marks = {hole: Markup(f"<hole {hole}>") for hole in holes}
    return Stencil("".join(render(template, **context, **marks) for template in templates))
