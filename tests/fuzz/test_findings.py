"""Inputs that once broke a page. Those that broke a reader are among that reader's own tests."""

from tests.classroom.classes import class_of
from tests.widgets.phones import Phone


def test_a_restored_leader_draft_that_cannot_be_read_gives_a_blank_form():
    classroom = class_of("leader", tables=1, seats=2, unfinished=1)
    phone, (table,) = Phone(classroom.register.code, "Ada"), classroom.tables().values()
    blank = phone.page
    table.keep_draft("s1", {"turn": 1, "orders": {"special": {"save": 1}}})
    assert phone.page == blank
