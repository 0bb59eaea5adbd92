"""The story of a case, as Markdown and as a page to print. Both come from `story.md`."""

from collections.abc import Callable

from ..boards import Scene
from ..web import Download, printable, render
from ..web.articles import article
from ..web.templates import markdown_text
from .context import context

FILE_NAME = "diagnostic-ward-story"


def as_markdown(scene: Scene) -> Download:
    return Download(f"{FILE_NAME}.md", _story(scene, markdown_text).encode())


def as_page(scene: Scene) -> Download:
    markdown = _story(scene, lambda words: f"<bdi>{markdown_text(words)}</bdi>")
    story = article(markdown)
    body = render("ward/story.html", story=story, look=scene.view.setting.look)
    page = printable("Diagnostic Ward: case notes", body)
    return Download(f"{FILE_NAME}.html", page)


def _story(scene: Scene, said: Callable[[str], str]) -> str:
    """`said` makes a player's words inert."""
    names = {seat: said(name) for seat, name in scene.names.items()}
    told = {"view": scene.view, "house": scene.house, "names": names, "said": said}
    return str(render("ward/story.md", **told, **context(scene)))
