"""Inputs that once broke a page. Those that broke a reader are among that reader's own tests."""

import pytest

from tests.classroom.classes import class_of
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
