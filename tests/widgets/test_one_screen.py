"""One panel, passed between players who have secrets from each other."""

import pytest

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone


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


def test_acting_for_someone_else_is_told_until_they_have_had_their_next_go(panel):
    table = panel.table
    assert "Secrets opened" not in panel.render()
    panel.act("choose", {"seat": "s1"})
    for seat in ("s1", "s2", "s2"):
        table.play(seat, table.match.bot_move(seat, "random"), table.at)
        for screen in (panel, ProjectorScreen(table)):
            assert "<bdi>Ada</bdi> (Turn 1 of 5)" in screen.render()
    assert (
        "Your secrets were opened"
        in Phone(site.classrooms().around(table).register.code, "Ada").page
    )
    table.play("s1", table.match.bot_move("s1", "random"), table.at)
    assert "Secrets opened" not in panel.render()


def test_undone_orders_cannot_be_looked_at_without_a_notice(panel):
    panel.act("choose", {})
    panel.act("undo", {"at": panel.table.at})
    panel.act("choose", {"seat": "s1"})
    assert "Secrets opened" in panel.render()


def test_a_pause_hides_the_seat_that_had_the_screen(panel):
    panel.act("pause", {"paused": True})
    panel.act("pause", {"paused": False})
    assert "Pass the screen" in panel.render()
