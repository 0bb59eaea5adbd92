"""A lesson run from the projector alone, and on paper."""

import json
import re
from html import unescape

import pytest
from markupsafe import escape
from msgspec.structs import replace

from tablegames.engine import Refusal
from tablegames_widgets.lessons.plans import read_step, shipped
from tablegames_widgets.lessons.printouts import papers
from tablegames_widgets.lessons.projector import presenting
from tablegames_widgets.lessons.projector.deck import deck
from tests.lessons.sample import PLAN
from tests.lessons.test_projector import WHY, words_of

PLANS = {"sample": PLAN, **shipped()}


@pytest.fixture(autouse=True)
def _lessons(monkeypatch):
    monkeypatch.setattr(presenting, "plan_named", PLANS.__getitem__)


def front(slide=""):
    screen = presenting.PresentScreen("sample")
    if slide:
        screen.act("front_go", {"slide": slide})
    return screen


def button(screen, way):
    """The fields that the clicker's key would send, or None if it does nothing."""
    tag = re.search(rf'<button[^>]*data-clicker="{way}"[^>]*>', screen.render())[0]
    return None if "disabled" in tag else json.loads(unescape(re.search('fields="(.*?)"', tag)[1]))


def test_an_answer_follows_its_question_unless_a_later_step_reveals_it():
    assert [slide.name for slide in deck(PLAN)] == [
        *("dice", "likeliest", "rolls", "rolls/answer", "likeliest/answer"),
        *("doubles", "doubles/answer", "explain", "explain/answer"),
    ]


def test_going_back_shows_each_slide_as_it_was_with_its_answer_hidden_again():
    screen, pages = front(), []
    while fields := button(screen, "onward"):
        pages.append(screen.render())
        screen.act("front_go", fields)
        screen.act("front_go", fields)
    assert [WHY in words_of(page) for page in pages].count(True) == 1
    while fields := button(screen, "back"):
        screen.act("front_go", fields)
        assert screen.render() == pages.pop()
    assert not pages


def test_a_show_of_hands_is_drawn_and_comes_back_at_the_reveal_after_a_refresh():
    screen = front("likeliest")
    for value, hands in [("7", 5), ("12", 20), ("12", 15), ("They are all alike", "")]:
        screen.act("front_hands", {"step": "likeliest", "value": value, "hands": hands})
    assert "A 7 5 25% B 12 15 75% C They are all alike 0" in words_of(front().render())
    assert "✓ 7 5 25% B 12 15 75%" in words_of(front("likeliest/answer").render())

    screen.act("front_again", {})
    assert "75%" not in front("likeliest").render()


def test_numbers_called_out_add_up_however_they_are_typed():
    screen = front("rolls")
    for said, hands in [("16,000", 2), ("16 000", 1), ("9000", 1)]:
        screen.act("front_call_out", {"step": "rolls", "said": said, "hands": hands})
    assert "1 9,000 3 16,000" in words_of(screen.render())
    with pytest.raises(Refusal):
        screen.act("front_call_out", {"step": "rolls", "said": "lots"})
    with pytest.raises(Refusal, match="At least one"):
        screen.act("front_call_out", {"step": "rolls", "said": "9000", "hands": -1})


def test_a_question_takes_no_pupils_answer():
    with pytest.raises(Refusal, match="cannot be done"):
        front("rolls").act("send", {"value": "1"})


@pytest.mark.parametrize("name", PLANS)
def test_answers_hints_and_notes_are_in_her_notes_and_not_on_the_worksheet(name):
    plan = PLANS[name]
    sheet, notes = papers.worksheet(name, plan), papers.notes(name, plan)
    for step in plan.steps:
        assert escape(step.title) in sheet
        assert escape(step.key()) in notes
        assert escape(step.explanation()) in notes
        for secret in filter(None, (*step.secrets(), step.notes)):
            assert escape(secret) not in sheet
    assert f"–{sum(step.minutes for step in plan.steps):g} min" in words_of(notes)


def test_her_notes_give_the_hint_for_each_likely_slip():
    notes = words_of(papers.notes("sample", PLAN))
    assert "✗ 8,727 sevens The eleven totals are not equally likely." in notes
    assert "3–6 min 3. In 96,000 rolls" in notes


def test_what_follows_a_settled_prediction_is_overleaf():
    def sides(*steps):
        return [[step.id for step in side] for side in papers.sides(replace(PLAN, steps=steps))]

    assert sides(*PLAN.steps) == [["dice", "likeliest", "rolls"], ["doubles", "explain"]]
    assert sides(*PLAN.steps[:3]) == [["dice", "likeliest"], ["rolls"]]


def test_the_room_plays_a_game_at_the_one_screen_and_finds_it_again(monkeypatch):
    step = read_step({"id": "race", "kind": "game", "title": "A race", "game": "surgeon"})
    monkeypatch.setitem(PLANS, "sample", replace(PLAN, steps=(step,)))
    screen = front("race")
    assert "Bots take the other seats" in screen.render()
    play = re.search(r'data-action="(\w+)" data-fields="([^"]*)"[^>]*>\s*Play', screen.render())
    screen.act(play[1], json.loads(unescape(play[2])))
    assert 'data-action="play"' in front().render()
    screen.act("front_again", {})
    assert "Bots take the other seats" in front("race").render()
