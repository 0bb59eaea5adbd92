"""docs/classroom-troubles.md, and those of its rows that no other test holds."""

import re
from pathlib import Path

from tablegames.ward import moves
from tablegames_widgets import site
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.web.assets import PACKAGE
from tests.browser.driving import lay_table
from tests.widgets.test_lab import do, duel

TESTS = Path(__file__).parent


def test_every_trouble_names_tests_that_exist():
    sources = "".join(path.read_text(encoding="utf-8") for path in TESTS.rglob("test_*.py"))
    defined = set(re.findall(r"def (test_\w+)", sources))
    page = (TESTS.parent / "docs/classroom-troubles.md").read_text(encoding="utf-8")
    _heading, *rows = [line for line in page.splitlines() if line.startswith("| ")]
    assert rows
    for row in rows:
        named = set(re.findall(r"`(test_\w+)`", row))
        assert named, row
        assert named - defined == set()


def test_no_page_names_a_file_on_another_site():
    fetched = r"""(src=|<link[^>]*href=|url\(|import\(?|from|fetch\()\s*["'`]?(https?:)?//\w"""
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".html", ".css", ".js", ".svg")]
    assert files
    assert [path for path in files if re.search(fetched, path.read_text(encoding="utf-8"))] == []


def test_the_lab_shows_its_seed_and_takes_another():
    lab = duel(seed=7)
    do(lab._editor, "seed", seed=8)
    assert re.search(r'name="seed"[^>]*value="8"', lab._editor.html)
    assert (lab.result().counts == duel(seed=8).result().counts).all()
    assert (lab.result().counts != duel(seed=7).result().counts).any()


def test_the_qr_code_gives_way_to_the_game_and_leaves_the_code_for_latecomers():
    table = lay_table("ward")
    code = site.classrooms().around(table).register.code
    projector = ProjectorScreen(table)
    assert "QR code" in projector.render()
    table.play("s1", moves.Tease(), table.at)
    assert "QR code" not in projector.render()
    assert code in projector.render()
