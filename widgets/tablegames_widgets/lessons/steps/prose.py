"""A lesson's Markdown. It can hold no HTML, and nothing that a browser would fetch or follow."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable(["image", "link", "autolink", "reference"])
)


@lru_cache(maxsize=512)
def prose(markdown: str) -> Markup:
    return Markup(_MARKDOWN.render(markdown))
