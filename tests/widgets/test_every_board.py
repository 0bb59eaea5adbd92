"""What must hold of every game's board, all through a game and on every screen."""

import re

import pytest

from tablegames.engine import AUDIENCE
from tablegames.games import GAMES
from tablegames_widgets import site
from tablegames_widgets.boards import Scene
from tablegames_widgets.classroom.paper import printout
from tablegames_widgets.pages.home_screen import HomeScreen
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.server.notebooks import originals
from tablegames_widgets.web import assets
from tests.widgets.walking import Reader, Walk, drawn

NAME = "<blink>\"'&"
every_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


@every_board
def test_names_stay_text_all_through_a_game(board):
    walk = Walk(board.game, NAME)
    pages = [drawn(SetupScreen(board)), *(page for _ in walk.stops() for page in walk.pages())]
    files = [export.make(Scene.at(walk.table, AUDIENCE)) for export in board.exports]
    files += [printout(walk.classroom, board.game.name, n) for n in range(len(board.papers))]
    for page in pages + [file.data.decode() for file in files if file.name.endswith(".html")]:
        assert "Nothing to show here" not in page
        assert "blink" not in Reader(page).tags
    assert any("&lt;blink&gt;" in page for page in pages)


@every_board
def test_a_board_has_its_rules_page_and_every_notebook_that_it_links_to(board):
    assert (assets.PACKAGE / board.game.name / "rules.md").is_file()
    for notebook in (link.notebook for link in board.links + board.afterwards):
        assert notebook.startswith("notes/") or (originals() / f"{notebook}.ipynb").is_file()


@every_board
def test_the_home_page_starts_a_sample_that_steps_to_its_end(board):
    address = HomeScreen().act("sample", {"game": board.game.name}).url
    panel = PanelScreen(site.tables().open(address.partition("table=")[2]))
    assert "Next step of the sample" in drawn(panel)
    while panel.table.match.can_redo:
        panel.act("redo", {"at": panel.table.at})
    assert panel.table.game is board.game
    assert panel.table.match.over


def test_every_game_has_a_board():
    assert list(BOARDS) == list(GAMES)


def test_the_joined_script_declares_each_name_once():
    declared = r"^(?:async )?(?:const|let|class|function) (\w+)"
    for entry in assets.ENTRIES.glob("*.js"):
        names = re.findall(declared, assets.script(entry.stem), re.MULTILINE)
        assert len(names) == len(set(names))
