import json
import re

import pytest
from bs4 import BeautifulSoup

from tablegames.engine import Refusal
from tablegames.surgeon.strategies import READY
from tablegames_widgets import site
from tablegames_widgets.lessons.checks.probability import lesson
from tablegames_widgets.surgeon.lab import escaper, odds, roller, strategy_lab, tournament
from tablegames_widgets.surgeon.lab.page import STARTER


def run(host, **changes):
    form = {"seats": {"mine": 1, "roller": 1}, "text": STARTER, "games": 20, "seed": "1"}
    host.screen.act("run", form | changes)
    assert host.screen.runner.wait(30)
    return host.html


@pytest.mark.parametrize("name", READY)
def test_a_copy_plays_on_the_page_as_its_original_does_in_a_notebook(name):
    host = strategy_lab()
    host.screen.do_copy(name)
    run(host, text=host.screen.plan.text)
    assert [*host.screen.last.outcome.wins.values()] == [
        *tournament(READY[name], roller, games=20).wins.values()
    ]


def test_a_mistake_is_shown_and_the_text_outlives_the_page():
    text = "def mine(me):\n    return '</textarea>'"
    html = run(strategy_lab(), text=text)
    assert "Line 2:" in html
    assert html.count("</textarea>") == 1
    assert strategy_lab().screen.plan.text == text


def typed(tab, text):
    tab.screen.act("revise", {"seats": {"mine": 1}, "text": text, "games": 100, "seed": "1"})
    return tab.screen.render()


def press(tab, label):
    button = BeautifulSoup(tab.screen.render(), "html.parser").find("button", string=label)
    tab.screen.act(button["data-action"], json.loads(button["data-fields"]))


def test_two_tabs_notice_each_other_and_both_texts_are_kept():
    first, second = strategy_lab(), strategy_lab()
    assert "other tab" not in typed(first, "# Ana")
    assert "Both are kept" in typed(second, "# Ben")
    for number in range(3):
        typed(first, f"# Ana {number}")
        typed(second, f"# Ben {number}")
    third = strategy_lab()
    assert third.screen.plan.text == "# Ben 2"
    assert re.findall("# Ana[^<]*", third.screen.render()) == ["# Ana 2"]
    press(third, "Swap to this")
    assert third.screen.plan.text == "# Ana 2"
    assert "# Ben 2" in third.screen.render()
    press(third, "Delete")
    assert "# Ben" not in strategy_lab().screen.render()


def test_swapping_keeps_a_text_that_another_tab_has_since_changed():
    first = strategy_lab()
    typed(first, "# Ana")
    typed(strategy_lab(), "# Ben")
    press(first, "Swap to this")
    assert first.screen.plan.text == "# Ben"
    assert "# Ana" in strategy_lab().screen.render()


def test_the_text_that_the_first_release_kept_is_opened():
    site.store().put("strategy-lab", "text", "# Kept")
    assert strategy_lab().screen.plan.text == "# Kept"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": "lucky"}, "A seed is"),
        ({"seats": {"roller": 1}}, "2 to 8 players"),
        ({"games": 10**9}, "1 to 1,000,000"),
    ],
)
def test_a_bad_plan_is_explained(change, words):
    assert words in run(strategy_lab(), **change)


def test_odds_are_exact_fractions():
    assert "Nobody cures: 1/4 = 25.0%" in repr(odds(0, 0))
    with pytest.raises(Refusal, match="bonus of 0 or 2"):
        odds(4)


@pytest.mark.parametrize(
    ("number", "answer", "hint"),
    [
        (1, 18, "Both dice"),
        (1, 27, "the cures"),
        (2, 25, "every patient"),
        (2, "15/64", "Multiply by 100"),
        (3, 2, "takes more"),
        (3, 10, "Fewer"),
        (4, escaper, "whole bracket"),
    ],
)
def test_a_wrong_answer_in_the_lesson_gets_the_hint_that_fits(number, answer, hint):
    assert hint in lesson.check(number, answer).text
