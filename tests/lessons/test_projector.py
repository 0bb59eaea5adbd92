"""What the room sees of a lesson, and the teacher's controls for it."""

import json
import re
from html import unescape

import pytest

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.lessons.plans import read_step
from tablegames_widgets.lessons.projector import Projection, ProjectorControls, ProjectorScreen
from tablegames_widgets.lessons.taught import ClassLessons
from tablegames_widgets.web import visit
from tests.lessons.sample import FILE, PLAN, teach

NAMES = ("Ada", "Benedict", "Chidi", "Dara", "Eleni", "Farouk", "Grace", "Hana")
WHY = PLAN.step("likeliest").why


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


class Room:
    def __init__(self, joined=8):
        self.classroom = site.classrooms().start("Year 9")
        self.pupils = [pupil.id for pupil in self.classroom.enrol(NAMES)]
        for pupil in self.pupils[:joined]:
            self.classroom.hand_to(pupil, f"device-{pupil}")
        self.taught = teach(self.classroom)
        self.screen = ProjectorScreen(ClassLessons(self.classroom))

    @property
    def seen(self):
        return words_of(self.screen.render())

    def press(self, action, **fields):
        ProjectorControls(self.taught).act(f"projector_{action}", fields)

    def answer(self, step, *values):
        for pupil, value in zip(self.pupils, values, strict=False):
            self.taught.slot((pupil,), step).send(value)

    def go_on(self, *pupils):
        for index in pupils:
            sitting = self.taught.sitting((self.pupils[index],))
            sitting.render()
            sitting.go(sitting.next)


@pytest.fixture
def room():
    return Room()


def test_the_page_is_the_same_whatever_the_votes_until_she_shows_them(room):
    room.taught.hold("likeliest")
    room.answer("likeliest", "7", "7", "7")
    before = room.screen.render()
    room.answer("likeliest", "12", "12", "7")
    assert room.screen.render() == before
    assert "3 of 8 answered" in room.seen

    room.press("picture", step="likeliest", on=True)
    assert "A 7 1 33% B 12 2 67%" in room.seen
    assert "✓" not in room.seen
    assert WHY not in room.seen

    room.press("answer", step="likeliest", on=True)
    assert f"✓ 7 {WHY}" in room.seen
    room.press("answer", step="likeliest", on=False)
    room.press("picture", step="likeliest", on=False)
    assert room.screen.render() == before


def test_a_prediction_is_settled_for_the_room_only_when_she_moves_it_on(room):
    room.press("step", projected="doubles")
    assert "Which is as likely as a seven?" in room.seen
    assert WHY not in room.seen
    room.taught.hold("doubles")
    assert WHY in room.seen
    assert PLAN.step("doubles").why not in room.seen


def test_only_the_words_that_she_picked_are_projected_and_names_can_be_swapped(room):
    room.taught.hold("explain")
    room.answer("explain", "More <b>ways</b>", "Something rude")
    room.press("picture", step="explain", on=True)
    assert not re.search("ways|rude|Ada", room.seen)

    room.taught.pick("explain", room.pupils[0])
    room.answer("explain", "Now rude too")
    assert "More <b>ways</b> Ada" in room.seen
    assert "rude" not in room.seen

    room.press("names", on=False)
    aliases = Projection(room.taught).view(PLAN.step("explain")).names
    assert f"More <b>ways</b> {aliases[room.pupils[0]]}" in room.seen
    assert len(set(aliases.values()) - set(NAMES)) == len(NAMES)
    room.classroom.enrol(["Late"])
    assert aliases.items() < Projection(room.taught).view(PLAN.step("explain")).names.items()
    room.classroom.remove(room.pupils[3])
    assert aliases.items() < Projection(room.taught).view(PLAN.step("explain")).names.items()


def test_the_code_is_large_until_three_quarters_are_past_the_first_step(room):
    room.go_on(*range(5))
    assert "room-for-code" in room.screen.render()
    assert room.seen == "Two dice 8 joined"
    room.go_on(5, 6)
    assert "room-for-code" not in room.screen.render()
    assert "Which total comes up most often?" in room.seen
    room.press("code", on=True)
    assert "room-for-code" in room.screen.render()
    room.press("step", projected="rolls")
    assert "how many sevens" in room.seen


def test_the_first_to_arrive_cannot_take_the_code_from_the_rest():
    room = Room(joined=2)
    room.go_on(0, 1)
    assert room.seen == "Two dice 2 of 8 joined"


def test_her_choice_of_step_gives_way_when_she_moves_the_class(room):
    room.taught.hold("rolls")
    room.press("step", projected="dice")
    assert "Two dice, one total" in room.seen
    room.taught.ask(read_step({"id": "x", "kind": "write", "title": "Any questions?"}))
    assert "Any questions?" in room.seen
    room.taught.hold("explain")
    assert "Why is 7 likelier" in room.seen


def test_a_pause_keeps_the_step_up_and_stops_the_timer(room):
    room.taught.hold("rolls")
    room.taught.set_timer(90)
    room.taught.pause()
    assert "how many sevens" in room.seen
    assert "Paused" in room.seen
    assert re.search(r'<tg-timer[^>]*seconds="90"[^>]* paused', room.screen.render())


def test_it_follows_the_class_and_her_controls_with_no_reload(room, monkeypatch):
    monkeypatch.setattr(visit, "UNHURRIED_SECONDS", 0)
    pages, follower = [], visit.Follower()
    page = visit.Visit(room.screen, pages.append, follower)
    page.redraw()
    for change, expected in [
        (lambda: room.go_on(*range(8)), "0 of 8 answered"),
        (lambda: room.answer("likeliest", "12"), "1 of 8 answered"),
        (lambda: room.press("picture", step="likeliest", on=True), "100%"),
        (lambda: room.taught.reveal("likeliest"), WHY),
    ]:
        change()
        follower.catch_up()
        assert expected in words_of(pages[-1])


def test_the_projector_takes_none_of_her_actions(room):
    for action in ("projector_answer", "front_go"):
        with pytest.raises(Refusal, match="cannot be done"):
            room.screen.act(action, {"step": "rolls", "on": True, "slide": "rolls/answer"})


def test_her_controls_show_the_state_of_the_projected_step(room):
    room.taught.hold("rolls")
    room.press("picture", step="rolls", on=True)
    switches = re.findall(
        r'aria-checked="(\w+)"[^>]*>([^<]+)', ProjectorControls(room.taught).render()
    )
    assert [label for on, label in switches if on == "true"] == ["Class’s answers", "Names"]


def test_choices_that_were_stored_by_version_1_are_read(room):
    room.taught.keeping.put(
        "projector", json.loads(FILE.with_name("projector-v1.json").read_bytes())
    )
    room.answer("likeliest", "12")
    assert "B 12 1 100%" in room.seen
