"""A lesson's Markdown. It can hold no HTML, and nothing that a browser would fetch or follow."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

MAX_CELLS = 5_000
"""Short rows are filled out, so a little text can make a huge table. Past this it stays text."""


def _reader() -> MarkdownIt:
    reader = MarkdownIt("commonmark", {"html": False})
    return reader.disable(["image", "link", "autolink", "reference"])


_PLAIN, _WITH_TABLES = _reader(), _reader().enable("table")


@lru_cache(maxsize=512)
def prose(markdown: str) -> Markup:
    lines = re.split(r"\r\n?|\n", markdown)
    cells = len(lines) * max(line.count("|") for line in lines)
    return Markup((_WITH_TABLES if cells <= MAX_CELLS else _PLAIN).render(markdown))
