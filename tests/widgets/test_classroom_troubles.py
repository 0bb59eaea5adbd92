"""What docs/teaching/troubles.md promises, where no other test holds it."""

import re

from tablegames.ward import moves
from tablegames_widgets import site
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.web.assets import PACKAGE
from tests.browser.driving import lay_table


def test_no_page_names_a_file_on_another_site():
    fetched = r"""(src=|<link[^>]*href=|url\(|import\(?|from|fetch\()\s*["'`]?(https?:)?//\w"""
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".html", ".css", ".js", ".svg")]
    assert files
    assert [path for path in files if re.search(fetched, path.read_text(encoding="utf-8"))] == []


def test_the_qr_code_gives_way_to_the_game_and_leaves_the_code_for_latecomers():
    table = lay_table("ward")
    code = site.classrooms().around(table).register.code
    projector = ProjectorScreen(table)
    assert "QR code" in projector.render()
    table.play("s1", moves.Tease(), table.at)
    assert "QR code" not in projector.render()
    assert code in projector.render()
