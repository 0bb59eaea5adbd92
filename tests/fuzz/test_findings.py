"""Inputs that once broke a page. Those that broke a reader are among that reader's own tests."""

import pytest

from tablegames.engine import Match, seat_ids
from tablegames.games import GAMES
from tablegames.storage.saves import Save
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tests.classroom.classes import class_of
from tests.fuzz.pages import check_table
from tests.widgets.phones import Phone


@pytest.mark.parametrize(
    ("game", "seats", "draft"),
    [("leader", 2, {"turn": 1, "orders": {"special": {"save": 1}}}), ("dubious", 3, {"deck": 5})],
)
def test_a_restored_draft_that_cannot_be_read_gives_a_blank_form(game, seats, draft):
    classroom = class_of(game, tables=1, seats=seats, unfinished=1)
    phone, (table,) = Phone(classroom.register.code, "Ada"), classroom.tables().values()
    blank = phone.page
    table.keep_draft("s1", draft)
    assert phone.page == blank


def test_a_save_that_stops_in_the_middle_of_a_deal_is_dealt_out():
    towers = GAMES["towers"]
    match = Match(towers, towers.setup(seat_ids(2)), seed=1)
    match.play("chance", match.roll(), automatic=True)
    table = site.tables().resume(Save(match, seats_named(["Ada", "Ben"])))
    assert table.match.waiting.seats == ("s1", "s2")
    check_table(table)
