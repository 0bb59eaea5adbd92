"""What must hold of every game's board, all through a game and on every screen."""

import re
from html.parser import HTMLParser

import pytest

from tablegames.engine import AUDIENCE, Match
from tablegames.games import GAMES
from tablegames_widgets import site
from tablegames_widgets.boards import Scene, assets, wording
from tablegames_widgets.boards.visit import Visit
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.server.notebooks import originals
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone

NAME = "<blink>\"'&"
TERMS = "|".join(re.escape(term) for game in GAMES.values() for term in game.school_words)
every_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


class Reader(HTMLParser):
    """What a person could see or hear of a page."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.words, self._within = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._within = tag
        spoken = ("aria-label", "title", "alt", "placeholder", "data-confirm")
        self.words += [value or "" for name, value in attributes if name in spoken]

    def handle_endtag(self, tag):
        self._within = ""

    def handle_data(self, data):
        if self._within not in ("style", "bdi", "textarea"):
            self.words.append(data)


def drawn(screen):
    pages = []
    Visit(screen, pages.append).redraw()
    return pages[0]


def pages_of_a_game(board, most=25):
    game = board.game
    table = lay_table(game.name, [""] * game.usual_seats)
    code = site.classrooms().around(table).register.code
    phones = [Phone(code, NAME) for _ in table.seats]
    rehearsal = Match(game, table.match.setup, table.match.seed)
    rehearsal.play_out("random")
    choices = [entry for entry in rehearsal.log if not entry.automatic]
    yield drawn(SetupScreen(board))
    for number, entry in enumerate(choices, 1):
        table.play(entry.seat, entry.move, table.at)
        if number == len(choices) or number % (1 + len(choices) // most) == 0:
            yield from (drawn(PanelScreen(table)), drawn(ProjectorScreen(table)))
            yield from (phone.page for phone in phones)
    assert table.match.over
    for export in board.exports:
        file = export.make(Scene.at(table, AUDIENCE))
        text = file.data.decode()
        yield text if file.name.endswith(".html") else text.replace("<", "&lt;")


@every_board
def test_names_stay_text_and_school_wording_holds_all_through_a_game(board):
    wording.use_school_wording(True)
    for page in pages_of_a_game(board):
        read = Reader(page)
        assert "Nothing to show here" not in page
        assert "blink" not in read.tags
        assert not re.findall(rf"\b(?:{TERMS})\b", " ".join(read.words), re.IGNORECASE)


@every_board
def test_a_board_has_its_rules_page_and_every_notebook_that_it_links_to(board):
    assert (assets.PACKAGE / board.game.name / "rules.md").is_file()
    for notebook in (link.notebook for link in board.links + board.afterwards):
        assert notebook.startswith("notes/") or (originals() / f"{notebook}.ipynb").is_file()


def test_every_game_has_a_board():
    assert list(BOARDS) == list(GAMES)


def test_the_joined_script_declares_each_name_once():
    declared = r"^(?:async )?(?:const|let|class|function) (\w+)"
    for entry in assets.ENTRIES.glob("*.js"):
        names = re.findall(declared, assets.script(entry.stem), re.MULTILINE)
        assert len(names) == len(set(names))
