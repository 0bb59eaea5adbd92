"""Which phones are drawn again when their class changes."""

import pytest

from tablegames_widgets import site
from tablegames_widgets.phones.join_screen import MOST_NAMES_LISTED
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.web.visit import Follower, Visit
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone


class Followed:
    """Ada's phone, which is redrawn only as the server would redraw it."""

    def __init__(self):
        self.classroom = site.classrooms().start("9B")
        self.pupil = Phone(self.classroom.register.code, "Ada", device="ada").pupil
        self.follower, self.pages = Follower(), []
        self.visit = Visit(PhoneScreen("ada", ""), self.pages.append, self.follower)
        self.visit.redraw()

    @property
    def page(self):
        self.follower.catch_up()
        return self.pages[-1]


@pytest.fixture
def ada():
    return Followed()


def test_a_phone_follows_its_pupil_and_its_class(ada):
    classroom, table = ada.classroom, lay_table("ward", ["", "", ""])
    classroom.rename(ada.pupil.id, "Adaeze")
    assert "Adaeze" in ada.page
    classroom.change(paused_at=1.0)
    assert "Paused" in ada.page
    classroom.change(paused_at=None)
    classroom.lay([lay_table("ward"), table])
    assert "Paused" not in ada.page
    classroom.seat({ada.pupil.id: (table.id, "s2")})
    assert 'data-by="s2"' in ada.page
    assert "Table 2: <bdi>Adaeze" in ada.page
    classroom.lay([lay_table("ward")])
    assert "data-by" not in ada.page
    classroom.remove(ada.pupil.id)
    assert "Adaeze" not in ada.page


def test_somebody_else_joining_redraws_no_phone(ada):
    drawn_at = ada.visit.revision
    Phone(ada.classroom.register.code, "Ben")
    ada.follower.catch_up()
    assert ada.visit.revision == drawn_at < site.store().revision


def test_a_register_too_long_to_list_is_claimed_by_typing(ada):
    pupils = ada.classroom.enrol(f"Pupil {number}" for number in range(MOST_NAMES_LISTED + 1))
    phone = Phone(ada.classroom.register.code)
    assert "Pupil 7" not in phone.page
    assert phone.do("join", name="pupil 7") is None
    assert phone.pupil.id == pupils[7].id
    assert "Pupil 8" in Phone(ada.classroom.register.code).page
