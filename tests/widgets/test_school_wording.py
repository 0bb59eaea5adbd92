"""With school wording on, none of the designers' terms is anywhere that a class can look.

Each walk is made with the switch off as well, to show that it passes where the terms are.
"""

import ast
import io
import json
import re
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import jinja2
import pytest

from tablegames.engine import require
from tablegames.games import GAMES
from tablegames.leader import Batch, Orders, Special, moves
from tablegames_widgets.boards import Download, Export, printable
from tablegames_widgets.classroom.archive import download_everything
from tablegames_widgets.classroom.class_screen import STEPS, ClassScreen
from tablegames_widgets.classroom.paper import printout
from tablegames_widgets.classroom.projecting import ClassProjectorScreen, choices
from tablegames_widgets.leader.experiments import rerun_page
from tablegames_widgets.lessons.printouts import game_of, titles
from tablegames_widgets.pages.home_screen import HomeScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.surgeon.lab import odds, strategy_lab
from tablegames_widgets.web import Screen, assets, wording
from tablegames_widgets.web.visit import Visit
from tests.browser.driving import lay_table
from tests.widgets.walking import Reader, Walk, drawn

ROOT = Path(__file__).parents[2]
# Stems, and not the product's own list, so that a form which the list lacks is caught.
TERMS = re.compile(
    r"\b(?:test[ei][sc]|castrat|gr[eo]w\w* a pair|drug|malpractice"
    r"|witch trial|possession|divine intervention|ritual magic)",
    re.IGNORECASE,
)


def words_in(name, data):
    """A save, like the register beside it, holds the rules' ids, and is for the program."""
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(data)) as files:
            return " ".join(words_in(inner, files.read(inner)) for inner in files.namelist())
    if name.endswith(".html"):
        return Reader(data.decode()).words
    return "" if name.endswith((".json", ".css")) else f"{name} {data.decode()}"


def boards():
    for board in BOARDS.values():
        walk = Walk(board.game)
        yield Reader(drawn(SetupScreen(board))).words
        for _ in walk.stops(most=12):
            yield from (Reader(page).words for page in walk.pages())
        yield from class_pages(walk.classroom)
    yield Reader(drawn(HomeScreen())).words


def class_pages(classroom):
    page = ClassScreen(classroom)
    for step in STEPS:
        page.do_open_step(step)
        yield Reader(drawn(page)).words
    for showing in choices(classroom.register):
        page.do_class_sees(showing)
        yield Reader(drawn(ClassProjectorScreen(classroom))).words


class Refusing(Screen):
    def __init__(self, attempt, game):
        self.attempt = attempt
        self.game = game

    def render(self):
        return f'<div class="panel game-{self.game}"></div>'

    def do_try(self):
        self.attempt()


def refusal_of(attempt, game):
    visit = Visit(Refusing(attempt, game), [].append)
    return visit.receive({"id": 1, "action": "try"})["refusal"]


def game_at(path):
    """Shared code has no game, so no switch would take a term out of it."""
    return next((folder for folder in path.relative_to(ROOT).parts if folder in GAMES), "")


def errors():
    """Every refusal in the source, and then illegal orders, whose refusals name what they hold."""
    for path in [*ROOT.glob("tablegames/**/*.py"), *assets.PACKAGE.rglob("*.py")]:
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in ("require", "Refusal"):
                parts = [node.value for node in ast.walk(call) if isinstance(node, ast.Constant)]
                yield refusal_of(partial(require, False, " ".join(map(str, parts))), game_at(path))
    table = lay_table("leader", ("Ada", "Ben"))
    for seat, colour in (("s1", "black"), ("s2", "red")):
        place = (Batch(colour, "testes2", 1),)
        for orders in (Orders(place=place), Orders(special=Special())):
            yield refusal_of(partial(table.play, seat, moves.Send(orders), table.at), "leader")


def charts():
    page = rerun_page(finished("leader").table.id)
    cards = {"kind": "cards", "spot": {"location": "testes", "turn": 1}, "high": 2, "steps": 3}
    for action, fields in [
        ("set", {"runs": 100}),
        ("add_card", {}),
        ("set", {"experiment": "chaos"}),
        ("cell", {"spot": {"location": "testes"}}),
        ("set", {"experiment": "sweep"}),
        ("sweep", {}),
        *[("plan", {"first": cards, "second": {}})] * 2,
        *[("plan", {"first": cards, "second": cards | {"kind": "cells"}})] * 2,
    ]:
        page.screen.act(action, fields)
        page.screen.workshop.bench.result(30)
        yield Reader(drawn(page.screen)).words
        yield page.screen.act("csv", {}).data.decode()
    yield Reader(strategy_lab().html).words
    yield Reader(odds(2, 0, 0)._repr_html_()).words


def finished(game):
    walk = Walk(GAMES[game])
    list(walk.stops())
    return walk


def exports():
    for name, board in BOARDS.items():
        walk = finished(name)
        files = [board.download(export, walk.table) for export in board.exports]
        for file in [*files, download_everything(walk.classroom)]:
            yield words_in(file.name, file.data)


def printouts():
    for name, board in BOARDS.items():
        for classroom in (None, Walk(board.game).classroom):
            for number in range(len(board.papers)):
                file = printout(classroom, name, number)
                yield words_in(file.name, file.data)


def prose():
    """Rules pages, notes, prompts and commentary, whether or not a game came to them."""
    paths = [*assets.PACKAGE.rglob("*.md"), *(ROOT / "tablegames").glob("*/content/*.t*")]
    for path in paths:
        # An id joins its words with underscores, or stands as a key.
        text = re.sub(r"(?m)^\[.*\]$|^\w+ =|\w+_\w+", "", path.read_text(encoding="utf-8"))
        yield wording.worded(text, game_at(path) or game_of(path.stem))


def found_in(texts):
    return {
        text[max(0, m.start() - 30) : m.end() + 30] for text in texts for m in TERMS.finditer(text)
    }


@pytest.mark.parametrize("walk", [boards, errors, charts, exports, printouts, prose])
def test_the_switch_leaves_no_term_in(walk):
    assert any(TERMS.search(text) for text in walk())
    wording.use_school_wording(True)
    assert not found_in(walk())


@pytest.mark.parametrize("game", GAMES)
def test_a_refusal_takes_its_own_games_terms_alone(game):
    wording.use_school_wording(True)
    said = refusal_of(partial(require, False, "Possession, drugs, Testes"), game)
    assert said == {
        "ward": "Haunting, drugs, Testes",
        "surgeon": "Possession, revision, Testes",
        "leader": "Possession, drugs, Tonsils",
    }.get(game, "Possession, drugs, Testes")


def test_each_part_of_a_page_takes_its_own_games_terms():
    page = """<title>{}</title><div class="game-choice"></div><main class="sheet game-ward">
        <div data-words="dubious" title="{}"><div>{}<br></div> has {} of the card
            <p data-words="surgeon">{}, {}</p> drugs
        </div> {}</main>"""
    term, mild = "possession", "haunting"
    wording.use_school_wording(True)
    assert wording.worded_html(page.format(term, term, term, term, term, "drugs", term)) == (
        page.format(mild, term, term, term, term, "revision", mild)
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_games_pages_take_its_own_terms_and_no_others(game, monkeypatch):
    """Each game is given its own word for "the", which is on every page."""
    for name, each in GAMES.items():
        monkeypatch.setitem(GAMES, name, replace(each, school_words={"the": f"ye_{name}"}))
    wording.use_school_wording(True)
    board = BOARDS[game]
    papers = (printout(None, game, n).data.decode() for n in range(len(board.papers)))
    pages = (drawn(SetupScreen(board)), *Walk(board.game).pages(), *papers)
    words = " ".join(Reader(page).words for page in pages).lower()
    assert set(re.findall(r"\b(?:the|ye_\w+)\b", words)) == {f"ye_{game}"}


def test_the_home_page_gives_each_game_its_own_terms(monkeypatch):
    monkeypatch.setitem(GAMES, "crawl", replace(GAMES["crawl"], school_words={"Rules": "Lore"}))
    wording.use_school_wording(True)
    words = Reader(drawn(HomeScreen())).words
    assert f"Lore of {GAMES['crawl'].title}" in words
    assert words.count("Lore of") == 1


def test_a_summary_gives_each_table_its_own_games_terms(monkeypatch):
    surgeon, ward = finished("surgeon"), finished("ward")
    classroom = surgeon.classroom
    classroom.change(tables=(surgeon.table.id, ward.table.id), showing="summary")
    monkeypatch.setitem(GAMES, "ward", replace(GAMES["ward"], school_words={"Table": "Bed"}))
    wording.use_school_wording(True)
    words = Reader(drawn(ClassProjectorScreen(classroom))).words
    assert re.findall(r"(?:Table|Bed) \d", words) == ["Table 1", "Bed 2"]


@pytest.mark.parametrize(("game", "word"), [("ward", "haunting"), ("dubious", "possession")])
def test_a_games_own_screen_and_export_need_no_frame(game, word):
    class Lab(Screen):
        __module__ = f"tablegames_widgets.{game}.lab"

        def render(self):
            return "possession"

    export = Export("Notes", lambda scene: Download("notes.html", printable("", "possession")))
    wording.use_school_wording(True)
    assert drawn(Lab()) == word
    file = BOARDS[game].download(export, Walk(GAMES[game]).table)
    assert word in words_in(file.name, file.data).split()


def test_each_page_of_notes_belongs_to_a_game():
    games = {name: game_of(name) for name in titles()}
    assert all(games.values())
    assert (games["probability"], games["ward-run-sheet"]) == ("surgeon", "ward")


def test_a_template_takes_the_terms_of_the_game_in_whose_folder_it_lies():
    folders = {f"{game}/story.md": "{{ 'possession' | worded }}" for game in ("ward", "dubious")}
    environment = jinja2.Environment(loader=jinja2.DictLoader(folders))
    environment.filters["worded"] = wording.worded_in_template
    wording.use_school_wording(True)
    said = [environment.get_template(name).render() for name in folders]
    assert said == ["haunting", "possession"]


def test_the_lessons_need_no_switch():
    """A notebook's own cells are beyond its reach."""
    notebooks = [json.loads(path.read_bytes()) for path in ROOT.glob("notebooks/**/*.ipynb")]
    assert notebooks
    assert not found_in("".join(cell["source"]) for each in notebooks for cell in each["cells"])
