"""What is loaded, and when. `.importlinter` holds the order of the folders."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def loaded_by(code, *modules):
    """Which of these modules a new Python has loaded once it has run the code."""
    code += f"\nimport sys; print(*set({modules}) & set(sys.modules))"
    return subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1].split()


def test_the_command_and_the_panel_load_no_numba():
    code = "import tablegames_widgets.cli; tablegames_widgets.panel('ward')"
    readers = ("chardet", "openpyxl", "xlrd")
    assert loaded_by(code, "numba", "numpy", "plotly", *readers, "sqlite3") == ["sqlite3"]


def test_listing_the_lessons_loads_no_numba():
    assert not loaded_by("from tablegames_widgets.lessons.plans import shipped; shipped()", "numba")


def test_playing_every_game_in_python_loads_no_database():
    code = """
from tablegames.engine import Match, seat_ids
from tablegames.games import GAMES

for game in GAMES.values():
    match = Match(game, game.setup(seat_ids(game.usual_seats)), seed=1)
    match.play_out()
    match.view()
    game.result(match.state)
"""
    assert not loaded_by(code, "sqlite3", "tablegames.storage")


def test_the_command_plays_saves_and_replays_every_game_with_no_database(tmp_path):
    code = f"""
from tablegames.games import GAMES
from tablegames_widgets.cli import main

save = {str(tmp_path / "save.json")!r}
for game in GAMES:
    assert main(["play", game, "--seed", "1", "--save", save]) == 0
    assert main(["replay", save]) == 0
"""
    assert not loaded_by(code, "sqlite3")


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/**/*.ipynb")), ids=lambda p: p.name)
def test_notebooks_are_stored_without_outputs(path):
    cells = json.loads(path.read_bytes())["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
