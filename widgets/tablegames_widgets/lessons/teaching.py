"""The teacher's pages. They stay in the package, out of the folder that pupils browse."""

from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from ..registry import BOARDS
from ..web import render

NOTES = Path(__file__).with_name("notes")
RUN_SHEET = "-run-sheet"


def titles() -> dict[str, str]:
    """Each page's title, by its name. A lesson's notes have the name of its notebook."""
    names = sorted(path.stem for path in NOTES.glob("*.md"))
    return {name: _markdown(name).partition("\n")[0].lstrip("# ") for name in names}


def game_of(name: str) -> str:
    """The first game whose board links to a page's lesson, or to the page itself."""
    places = (f"lessons/{name}", f"notes/{name}")
    links = ((game, link) for game, board in BOARDS.items() for link in board.links)
    return next((game for game, link in links if link.notebook in places), "")


def index() -> Markup:
    pages = titles()
    lessons = {name: title for name, title in pages.items() if not name.endswith(RUN_SHEET)}
    return render(
        "lessons/index.html",
        lessons=lessons,
        game_of=game_of,
        aims={name: _aims(name) for name in lessons},
        run_sheets={name: title for name, title in pages.items() if name not in lessons},
    )


def page(name: str) -> Markup:
    text = _html(_markdown(name))
    return render("lessons/notes.html", name=name, text=text, run_sheet=name.endswith(RUN_SHEET))


def _aims(name: str) -> Markup:
    """The first paragraph under that heading."""
    return _html(_markdown(name).partition("## Aims")[2].strip().partition("\n\n")[0])


def _markdown(name: str) -> str:
    return (NOTES / f"{name}.md").read_text(encoding="utf-8")


def _html(markdown: str) -> Markup:
    return Markup(MarkdownIt("commonmark").enable("table").render(markdown))
