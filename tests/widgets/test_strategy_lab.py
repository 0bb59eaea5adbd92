import re

import pytest

from tablegames.engine import Refusal
from tablegames.surgeon.rows import MAX_ROWS, READY_ROWS
from tablegames.surgeon.strategies import READY
from tablegames_widgets import site
from tablegames_widgets.lessons.checks.probability import lesson
from tablegames_widgets.surgeon.contest import STRATEGY_LAB
from tablegames_widgets.surgeon.lab import escaper, odds, roller, strategy_lab, tournament
from tests.labs.pressing import choose, control, open_lab, press, words


def said(lab):
    return [row.words for row in lab.bench.settings.rows]


def test_rows_are_added_changed_reordered_and_removed_from_the_page():
    lab = open_lab(STRATEGY_LAB, games=20)
    press(lab, "+ Add a row")
    press(lab, "Row 2: add a condition")
    choose(lab, "Row 2, condition 1: what to look at", "my chance to cure")
    choose(lab, "Row 2, condition 1: number", "35%")
    press(lab, "Row 2: and another condition")
    choose(lab, "Row 2, condition 2: how to compare", "is at most")
    choose(lab, "Row 1: what to do", "get out of jail free")
    press(lab, "Row 2: move up")
    assert said(lab) == [
        "If my chance to cure is at most 35% and the best roll so far is at most 5, "
        "play Miss A Turn",
        "If I can, get out of jail free",
    ]
    assert 'if me.can("miss") and me.cure_chance <= 0.35 and me.best_roll <= 5:' in words(lab)
    choose(lab, "Row 1, condition 1: what to look at", "(remove this condition)")
    press(lab, "Row 2: remove")
    assert said(lab) == ["If the best roll so far is at most 5, play Miss A Turn"]


def test_a_second_press_does_not_remove_the_row_that_took_its_place():
    lab = open_lab(STRATEGY_LAB, games=1, rows=READY_ROWS["planner"])
    remove = control(lab, "Row 1: remove")
    lab.act(*remove)
    with pytest.raises(Refusal, match="just changed"):
        lab.act(*remove)
    assert lab.bench.settings.rows == READY_ROWS["planner"][1:]


def test_rows_and_rivals_stop_at_their_limits():
    lab = open_lab(STRATEGY_LAB, games=1, rivals=("roller",))
    for _ in range(MAX_ROWS - 1):
        lab.act("add_row", {})
    with pytest.raises(Refusal, match=f"at most {MAX_ROWS} rows"):
        lab.act("add_row", {})
    with pytest.raises(Refusal, match="from 1 to 7 rivals"):
        lab.act("seat", {"name": "roller", "by": -1})


def test_a_row_that_another_hides_is_marked_and_the_csv_counts_each():
    lab = open_lab(STRATEGY_LAB, games=20)
    choose(lab, "Row 1: what to do", "roll the die")
    press(lab, "+ Add a row")
    lab.bench.result(60)
    assert words(lab).count("Never used") == 1
    csv = lab.do_csv().data.decode()
    assert re.search(r'"?If I can, play my \+2 card"?,"?0', csv)
    assert "Added: roll the die" in csv


def in_python():
    page = strategy_lab().screen
    page.act("set", {"games": 20})
    page.act("language", {"python": True})
    return page


@pytest.mark.parametrize("name", READY)
def test_a_copy_plays_on_the_page_as_its_original_does_in_a_notebook(name):
    page = in_python()
    page.python.bench.adjust(rivals=("roller",))
    page.act("copy", {"name": name})
    assert [*page.python.bench.result(60).standings.wins.values()] == [
        *tournament(READY[name], roller, games=20).wins.values()
    ]


def test_a_mistake_is_shown_and_the_text_outlives_the_page_without_being_run():
    page, text = in_python(), "def mine(me):\n    return '</textarea>'"
    page.act("run", {"text": text})
    with pytest.raises(Refusal):
        page.python.bench.result(60)
    assert "Line 2:" in words(page)
    assert page.render().count("</textarea>") == 1
    again = in_python()
    assert again.python.text == text != again.python.bench.settings.text
    assert "Then press Run" in words(again)


def test_going_back_keeps_what_was_typed_and_not_yet_run():
    page = in_python()
    typed(page, "# Half done")
    page.act("go_back", {"number": 1})
    assert page.python.text.startswith("def mine")
    page.act("go_back", {"number": 2})
    assert page.python.text == "# Half done"


def typed(tab, text):
    tab.act("write", {"text": text})
    return tab.render()


def test_two_tabs_notice_each_other_and_both_texts_are_kept():
    first, second = in_python(), in_python()
    assert "other tab" not in typed(first, "# Ana")
    assert "Both are kept" in typed(second, "# Ben")
    for number in range(3):
        typed(first, f"# Ana {number}")
        typed(second, f"# Ben {number}")
    third = in_python()
    assert third.python.text == "# Ben 2"
    assert re.findall("# Ana[^<]*", third.render()) == ["# Ana 2"]
    press(third, "Swap to this")
    assert third.python.text == "# Ana 2"
    assert "# Ben 2" in third.render()
    press(third, "Delete")
    assert "# Ben" not in in_python().render()


def test_swapping_keeps_a_text_that_another_tab_has_since_changed():
    first = in_python()
    typed(first, "# Ana")
    typed(in_python(), "# Ben")
    press(first, "Swap to this")
    assert first.python.text == "# Ben"
    assert "# Ana" in in_python().render()


def test_the_text_that_the_first_release_kept_is_opened():
    site.store().put("strategy-lab", "text", "# Kept")
    assert in_python().python.text == "# Kept"


def test_odds_are_exact_fractions():
    assert "Nobody cures: 1/4 = 25.0%" in repr(odds(0, 0))
    assert "Nobody cures: 1/9 = 11.1%" in repr(odds(3, 0, cures_at=5, drug_bonus=3))
    with pytest.raises(Refusal, match="bonus of 0 or 2"):
        odds(4)


@pytest.mark.parametrize(
    ("number", "answer", "hint"),
    [
        (1, 18, "Both dice"),
        (1, 27, "the cures"),
        (2, 25, "every patient"),
        (2, 0.234, "Multiply by 100"),
        (3, 2, "takes more"),
        (3, 10, "half as wide"),
        (4, escaper, "whole bracket"),
    ],
)
def test_a_wrong_answer_in_the_lesson_gets_the_hint_that_fits(number, answer, hint):
    assert hint in lesson.check(number, answer).text
