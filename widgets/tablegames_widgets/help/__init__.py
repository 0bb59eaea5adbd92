"""The manual's pages, as Help shows them.

They are served under their names in `docs/`, so the links and pictures that work on GitHub work
here as they stand.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markupsafe import Markup

from ..web import render
from ..web.articles import title_of
from ..web.assets import shipped_folder

FOLDER = shipped_folder("docs")
CONTENTS = {
    "Teaching": (
        "teaching/first-lesson.md",
        "teaching/lessons.md",
        "teaching/classes.md",
        "teaching/ward.md",
        "teaching/games.md",
        "teaching/labs.md",
        "teaching/cards.md",
        "teaching/troubles.md",
    ),
    "Installing, files and Python": (
        "reference/hosting.md",
        "reference/privacy.md",
        "reference/files.md",
        "reference/lesson-files.md",
        "reference/python.md",
        "reference/notebooks.md",
        "reference/games.md",
        "reference/labs.md",
    ),
}
PAGES = tuple(name for names in CONTENTS.values() for name in names)

_MARKDOWN = MarkdownIt("commonmark").enable("table")


@dataclass(frozen=True)
class HelpPage:
    name: str
    title: str
    sections: dict[str, str]
    """Each main heading, by its anchor."""
    text: Markup

    def render(self) -> Markup:
        contents = {group: map(help_page, names) for group, names in CONTENTS.items()}
        return render("help/page.html", page=self, contents=contents)


@cache
def help_page(name: str) -> HelpPage:
    markdown = (FOLDER / name).read_text(encoding="utf-8")
    tokens, sections = _MARKDOWN.parse(markdown), {}
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", anchor := _anchor(following.content))
            if token.tag == "h2":
                sections[anchor] = following.content
        elif token.type == "table_open":
            token.attrSet("tabindex", 0)  # On a phone it scrolls, which a keyboard must do too.
    text = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return HelpPage(name, title_of(markdown), sections, Markup(text))


def _anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
