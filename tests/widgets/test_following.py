"""Which phones are drawn again when their class or their table changes."""

import pytest

from tablegames.engine import FACILITATOR
from tablegames.games import GAMES
from tablegames.leader import Rules
from tablegames.leader.moves import Guess
from tablegames.storage.store import Store
from tablegames.storage.tables import Tables
from tablegames_widgets import site
from tablegames_widgets.phones.join_screen import MOST_NAMES_LISTED
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.web import Screen, pulses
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


def test_pulsed_pages_wait_in_line_and_never_before_a_change_in_the_store():
    class Page(Screen):
        def __init__(self, topic):
            self.topic = topic

        @property
        def topics(self):
            return {self.topic}

        def render(self):
            drawn.append(self.topic)
            return ""

    drawn, follower = [], Follower()
    topics = ["job/a", "job/closed", "job/b", "note/table"]
    visits = {topic: Visit(Page(topic), print, follower) for topic in topics}
    for visit in visits.values():
        visit.redraw()
    drawn.clear()
    for topic in topics[:3]:
        pulses.pulse(topic)
    site.store().put("note", "table", 1)
    assert follower.catch_up(most_unpressing=1)
    assert drawn == ["note/table", "job/a"]
    visits["job/closed"].end()
    assert not follower.catch_up(most_unpressing=1)
    assert drawn == ["note/table", "job/a", "job/b"]

    pulses.pulse("job/a")
    visits["job/a"].redraw()
    drawn.clear()
    follower.catch_up()
    assert not drawn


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


@pytest.fixture
def mystery():
    return lay_table("leader", ["", "", "", ""], rules=Rules())


def guess(table, seat, chance):
    table.play(seat, Guess(Rules().with_chance("black", "red", "destroy", "red", chance)), table.at)


def test_a_guess_and_its_undo_redraw_that_seats_phones_alone_and_outdate_no_page(mystery):
    code, follower = site.classrooms().around(mystery).register.code, Follower()
    phones = [Phone(code, name) for name in ("Ada", "Ben", "Cy")]
    visits = [Visit(PhoneScreen(phone.device, ""), lambda html: None, follower) for phone in phones]
    for visit in visits:
        visit.redraw()
    at = mystery.at
    for change in (lambda: guess(mystery, "s1", "5%"), lambda: mystery.undo(at, "s1")) * 2:
        drawn_at = site.store().revision
        change()
        follower.catch_up()
        assert [visit.revision > drawn_at for visit in visits] == [True, False, False]
    mystery.play("s2", mystery.match.bot_move("s2", "random"), at)


@pytest.mark.parametrize("who", ["s1", FACILITATOR])
def test_an_undo_reaches_past_others_guesses_and_keeps_them_in_every_process(
    mystery, data_dir, who
):
    elsewhere = Tables(Store(data_dir), GAMES).open(mystery.id)
    mystery.play("s1", mystery.match.bot_move("s1", "random"), mystery.at)
    with elsewhere.store.glance():
        elsewhere.refresh()
    at = elsewhere.at
    guess(mystery, "s2", "5%")
    with elsewhere.store.glance():
        elsewhere.undo(at, who)
    mystery.refresh()
    assert mystery.match.view().sent == ()
    assert [rule.chance for rule in mystery.match.view("s2").own.guess.lines] == [0.05]
    mystery.redo(mystery.at)
    assert mystery.match.view().sent == ("s1",)
