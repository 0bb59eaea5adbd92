"""The auction lesson's hints, and the experiment that it runs."""

from functools import partial

import pytest

from tablegames.engine import Refusal
from tablegames.simulation.shares import Share
from tablegames.towers import balance
from tablegames_widgets.auction.experiment import Experiment, experiment, hero, location, room
from tablegames_widgets.lessons.checks import auction as checks
from tablegames_widgets.lessons.checks.auction import PERFECT, lesson


@pytest.mark.parametrize(
    ("number", "answer", "hint"),
    [
        (1, 6, "add the Captain's skill"),
        (1, 26, "Exactly 10"),
        (2, 17, "losing bidders"),
        (2, 4, "other two"),
        (3, PERFECT, "Lower one"),
        (3, hero("Hopeless", 0, 0, 0), "Make it stronger"),
        (3, room("Hall", 2), "should be a hero"),
    ],
)
def test_a_wrong_answer_gets_the_hint_that_fits(monkeypatch, number, answer, hint):
    monkeypatch.setattr(checks, "experiment", partial(experiment, games=20))
    feedback = lesson.check(number, answer)
    assert feedback.mood == "hint"
    assert hint in feedback.text


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        (lambda: hero("A", 6, 0, 0), "“might”, the most allowed is 5"),
        (lambda: room("A", 2, "lava"), "not one of the choices"),
        (lambda: location("A", "wits", 5, 1, 1), "“difficulty”, the least allowed is 6"),
        (lambda: experiment("Captain"), "needs a card"),
        (lambda: experiment(PERFECT, games=10**6), "1 to 5,000"),
    ],
)
def test_a_slip_is_refused_with_its_reason(slip, reason):
    with pytest.raises(Refusal, match=reason):
        slip()


@pytest.mark.parametrize(("wins", "effect"), [(20, "lowers"), (40, ""), (80, "raises")])
def test_a_difference_is_clear_only_if_the_ranges_part(wins, effect):
    assert Experiment(PERFECT, Share(50, 100), Share(wins, 100), seed=1).effect == effect


def test_a_room_is_played_in_towers_and_its_title_stays_text():
    card = room("<b>Hall", 2, "rest", 3)
    result = experiment(card, games=10, seed=3)
    assert (result.dealt, result.auctioned) == balance.overpowered(card, 10, 3)
    assert "&lt;b&gt;Hall" in result._repr_html_()
