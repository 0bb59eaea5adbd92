"""Markdown that the project wrote, as a page. A lesson's text has its own, stricter reader."""

from markdown_it import MarkdownIt
from markupsafe import Markup

_MARKDOWN = MarkdownIt("commonmark").enable("table")


def article(markdown: str) -> Markup:
    """HTML passes through, so users' words in it must be `markdown_text`."""
    return Markup(_MARKDOWN.render(markdown))


def title_of(markdown: str) -> str:
    return markdown.partition("\n")[0].lstrip("# ")
