"""One panel, passed between players who have secrets from each other."""

import pytest

from tablegames.engine import Refusal
from tablegames_widgets.pages.panel_screen import PanelScreen
from tests.browser.driving import lay_table


@pytest.fixture
def panel():
    """The virus has sent orders, and the doctor has the screen."""
    table = lay_table("leader", ["Ada", "Ben"], mode="open")
    table.play("s1", table.match.bot_move("s1", "random"), table.at)
    panel = PanelScreen(table)
    panel.act("choose", {"seat": "s2"})
    return panel


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("save", {}),
        ("backup", {}),
        ("undo", {}),
        ("seats", {"names": {}, "bots": {"s2": "random"}}),
        ("play", {"type": "resolve"}),
        ("draft", {"by": "s1"}),
    ],
)
def test_a_player_with_the_screen_is_not_the_facilitator(panel, action, fields):
    with pytest.raises(Refusal, match="facilitator"):
        panel.act(action, fields | {"at": panel.table.at})
    assert panel.table.match.waiting.seats == ("s2",)


def test_the_table_is_told_of_a_save_that_holds_its_secrets(panel):
    assert "<tg-backup" not in panel.render()
    panel.act("choose", {})
    panel.act("save", {})
    assert "downloaded a save" in panel.render()
