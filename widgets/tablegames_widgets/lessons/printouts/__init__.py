"""A lesson's notes and worksheet, and run sheets, by name. None is among pupils' notebooks."""

from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from ...registry import BOARDS
from ...web import render
from ...web.articles import article, title_of
from ..plans import plan_named, shipped
from . import papers

NOTES = Path(__file__).parents[1] / "notes"
RUN_SHEET = "-run-sheet"


class Paper(NamedTuple):
    title: str
    body: Markup
    game: str
    """Whose school wording applies."""


def titles() -> dict[str, str]:
    """Each page's title, by its name. A lesson's notes have the name of its notebook."""
    names = sorted(path.stem for path in NOTES.glob("*.md"))
    return {name: title_of(_markdown(name)) for name in names}


def game_of(name: str) -> str:
    """The first game whose board links to a page's lesson, or to the page itself."""
    links = ((game, link) for game, board in BOARDS.items() for link in board.links)
    places = [("lessons", {"name": name}), (f"notes/{name}", {})]
    return next((game for game, link in links if (link.notebook, link.query) in places), "")


def notes(name: str) -> Paper:
    """A lesson's, with its notebook's answers below them, or else a run sheet."""
    written = article(_markdown(name)) if name in titles() else None
    if written and name not in shipped():
        sheet = render("lessons/printouts/run_sheet.html", text=written)
        return Paper(titles()[name], sheet, game_of(name))
    plan = plan_named(name)
    return Paper(f"Notes: {plan.title}", papers.notes(name, plan, written), plan.game)


def worksheet(name: str) -> Paper:
    plan = plan_named(name)
    return Paper(plan.title, papers.worksheet(name, plan), plan.game)


def _markdown(name: str) -> str:
    return (NOTES / f"{name}.md").read_text(encoding="utf-8")
