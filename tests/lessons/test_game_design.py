"""The game design lesson meets each unfair card with the hint that fits."""

import pytest

from tablegames.dubious.content import starters
from tablegames_widgets.lessons.checks import game_design
from tablegames_widgets.lessons.checks.game_design import block, lesson, make_card

BARGAIN = make_card("Bargain", 1, block("gain_vp", 2), lasts="once")


@pytest.mark.parametrize(
    ("number", "answer", "hint"),
    [
        (1, 6, "costs something too"),
        (1, 2, "gives 2 VP"),
        (2, game_design.STALL, "cost more"),
        (2, make_card("Stall", 20, block("gain_vp", pay="tap")), "play it in only 0%"),
        (2, BARGAIN, "only the numbers"),
        (3, BARGAIN, "two blocks"),
        (3, make_card("Song", 1, text="Sing."), "cannot read"),
        (3, next(card for card in starters() if len(card.abilities) > 1), "already does that"),
    ],
)
def test_a_wrong_answer_gets_the_hint_that_fits(monkeypatch, number, answer, hint):
    monkeypatch.setattr(game_design, "GAMES", 40)
    feedback = lesson.check(number, answer)
    assert feedback.mood == "hint"
    assert hint in feedback.text
