"""What Dungeon Crawl and Towers both do at a table, without a browser."""

import pytest

from tablegames.engine import Refusal
from tablegames_widgets.pages.panel_screen import PanelScreen
from tests.browser.driving import lay_table


def play_until(table, reached):
    """The people at the table play as the sensible bot would."""
    while not reached(table.match.view()):
        seat = table.match.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, "sensible"), table.at)


@pytest.mark.parametrize(("game", "passing"), [("crawl", "pass"), ("towers", "stop")])
def test_x1_pass_leaves_behind_the_card_on_its_form(game, passing):
    table = lay_table(game, ("Ada", "Ben"), sharing="shuffle", writing=True)
    play_until(table, lambda view: view.step == "write")
    form = {"at": table.at, "by": "s1", "type": passing, "card": {"id": "written", "title": ""}}
    with pytest.raises(Refusal):
        PanelScreen(table).act("play", form | {"misspelt": 1})
    PanelScreen(table).act("play", form)
    assert table.match.waiting.seats == ("s2",)
