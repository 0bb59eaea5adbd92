"""The teacher's pages. They stay in the package, out of the folder that pupils browse."""

from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from ..boards import render

NOTES = Path(__file__).with_name("notes")
RUN_SHEET = "-run-sheet"


def titles() -> dict[str, str]:
    """Each page's title, by its name. A lesson's notes have the name of its notebook."""
    return {
        path.stem: path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
        for path in sorted(NOTES.glob("*.md"))
    }


def index() -> Markup:
    lessons = {name: title for name, title in titles().items() if not name.endswith(RUN_SHEET)}
    run_sheets = {name: title for name, title in titles().items() if name not in lessons}
    return render("lessons/index.html", lessons=lessons, run_sheets=run_sheets)


def page(name: str) -> Markup:
    markdown = (NOTES / f"{name}.md").read_text(encoding="utf-8")
    text = Markup(MarkdownIt("commonmark").enable("table").render(markdown))
    return render("lessons/notes.html", name=name, text=text, run_sheet=name.endswith(RUN_SHEET))
