"""The manual's pages, and the examples in them."""

from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDE = ROOT / "docs" / "maintaining" / "adding-a-game.md"


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    kind: str
    """What follows the opening fence."""
    text: str
    named: str
    """The last `code span` before it."""


def tokens(page):
    """Blocks and what is within them, in order."""
    for block in MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8")):
        yield block
        yield from block.children or ()


def examples(page):
    named = ""
    for token in tokens(page):
        if token.type == "code_inline":
            named = token.content
        elif token.type in ("fence", "code_block"):
            yield Example(page, token.map[0] + 1, token.info.strip(), token.content, named)
