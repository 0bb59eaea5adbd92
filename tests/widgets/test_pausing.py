"""The safety pause: who can hold a table, what the room sees, and what the teacher can do."""

import html
import json
import re

import pytest

from tablegames.storage.saves import write_save
from tablegames.ward import moves
from tablegames_widgets import site
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.projecting import ClassProjectorScreen
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.web.visit import Follower, Visit
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone


@pytest.fixture
def table():
    return lay_table("ward", ["", "", ""])


@pytest.fixture
def room(table):
    return site.classrooms().around(table)


@pytest.fixture
def phones(room):
    return [Phone(room.register.code, name) for name in ("Ada", "Ben", "Cy")]


def offers(screen, action):
    found = re.findall(f'data-action="{action}" data-fields="(.*?)"', screen.render())
    return [json.loads(html.unescape(fields)) for fields in found]


def finish(table):
    while not table.match.over:
        seat = table.match.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, table.game.best_bot), table.at)


class Watched:
    """A projector that is redrawn only as the server would redraw it."""

    def __init__(self, screen):
        self.follower, self.pages = Follower(), []
        self.visit = Visit(screen, self.pages.append, self.follower)
        self.visit.redraw()

    @property
    def blank(self):
        self.follower.catch_up()
        return "on-stage" not in self.pages[-1]


@pytest.mark.parametrize("on_the_panel", [True, False])
def test_the_teacher_can_stop_one_phone_pausing_and_never_learns_whose(
    table, room, phones, on_the_panel
):
    page, (ada, ben, _) = PanelScreen(table) if on_the_panel else ClassScreen(room), phones
    ben.do("pause", paused=True)
    assert offers(page, "overrule") == []
    table.pause(False)
    ben.do("pause", paused=True)
    page.act("overrule", *offers(page, "overrule"))

    assert "tell your teacher" in ben.do("pause", paused=True)
    assert not table.conditions.paused
    [(stored,)] = table.store.sql(
        "SELECT json_extract(CAST(conditions AS TEXT), '$.pauses') FROM tables"
    )
    assert ben.pupil.id not in stored
    assert ben.pupil.device[:8] not in stored
    assert ada.do("pause", paused=True) is None
    assert table.conditions.paused
    PanelScreen(table).act("allow_pauses", {})
    assert ben.do("pause", paused=True) is None


def test_a_late_press_does_not_end_somebody_elses_pause(table, phones):
    panel, (ada, ben, _) = PanelScreen(table), phones
    for paused in (True, False, True):
        ben.do("pause", paused=paused)
    [pressed] = offers(panel, "overrule")
    ben.do("pause", paused=False)
    ada.do("pause", paused=True)
    panel.act("overrule", pressed)
    assert ada.do("pause", paused=False) is None
    assert ben.do("pause", paused=True)


def test_a_projector_left_on_an_earlier_table_goes_blank_too(table, room):
    room.change(showing="game")
    projectors = [Watched(ProjectorScreen(table)), Watched(ClassProjectorScreen(room))]
    another = lay_table("surgeon")
    for paused in (True, False, True):
        another.pause(paused)
        assert [projector.blank for projector in projectors] == [paused, paused]
    assert "The projector is blank" in PanelScreen(another).render()
    assert not Watched(ProjectorScreen(table)).blank
    table.play("s1", moves.Tease(), table.at)
    assert not any(projector.blank for projector in projectors)


def test_one_table_of_several_blanks_no_projector_but_its_own_and_says_so(table, room):
    other = lay_table("ward")
    room.lay([table, other])
    projector = Watched(ProjectorScreen(other))
    table.pause(True)
    assert not projector.blank
    assert "own projector is blank" in PanelScreen(table).render()


def test_words_can_be_left_out_even_if_they_came_from_an_earlier_case(table):
    table.play("s1", moves.Tease(character="A nasty remark", symptom="Hiccups"), table.at)
    finish(table)
    panel = PanelScreen(site.tables().play_again(table))
    assert offers(panel, "read_story") == []
    panel.act("pause", {"paused": True})
    panel.act("read_story", *offers(panel, "read_story"))
    [nasty] = [each for each in offers(panel, "leave_out") if "nasty" in each["writing"]["text"]]
    panel.act("leave_out", nasty)
    assert "nasty" not in panel.render()
    assert "Hiccups" in panel.render()
    assert b"nasty" not in write_save(table.save())


def test_words_undone_during_a_pause_are_not_given_back(table):
    table.play("s1", moves.Tease(character="A nasty remark"), table.at)
    table.pause(True)
    table.undo(table.at)
    table.pause(False)
    assert "nasty" not in PanelScreen(table).render()


def test_under_pause_all_a_phone_says_that_the_teacher_paused(room, phones):
    ClassScreen(room).act("pause_all", {"paused": True})
    assert "Your teacher has paused the class" in phones[0].page
    assert "I paused" not in phones[0].page


def test_a_phones_pause_outlasts_pause_all_even_if_it_came_second(table, room, phones):
    page = ClassScreen(room)
    page.act("pause_all", {"paused": True})
    page.act("carry_on", {"table": table.id})
    phones[0].do("pause", paused=True)
    page.act("pause_all", {"paused": False})
    assert table.conditions.paused
    assert phones[0].do("pause", paused=False) is None


def test_one_tables_next_case_leaves_the_timer_on_the_projector(table, room):
    room.lay([table, lay_table("ward")])
    ClassScreen(room).act("timer", {"minutes": 20})
    finish(table)
    following = site.tables().play_again(table)
    assert "<tg-timer" in ClassProjectorScreen(room).render()
    assert following.conditions.timer_ends == table.conditions.timer_ends
