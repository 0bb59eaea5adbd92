import pytest

from tablegames.engine import Refusal
from tablegames_widgets.auction.experiment import experiment, hero, location, room
from tablegames_widgets.pages.auction_lab import auction_lab
from tablegames_widgets.registry import LABS
from tests.labs.pressing import open_lab, press, words


@pytest.mark.parametrize(
    ("sort", "button", "card"),
    [
        ("Hero", "Agility: more", hero("H", 3, 3, 3)),
        ("Location", "Gold: more", location("L", "might", difficulty=9, damage=3, gold=5)),
        ("Room", "Difficulty: less", room("R", difficulty=3)),
    ],
)
def test_a_design_gets_the_result_that_a_notebook_gives(sort, button, card):
    lab = open_lab(LABS["auction"], games=12, seed=4)
    press(lab, sort)
    press(lab, button)
    wins, expected = lab.bench.result(60), experiment(card, games=12, seed=4)
    assert (wins.dealt, wins.auctioned) == (expected.dealt, expected.auctioned)


def test_a_look_at_another_sort_loses_nothing_and_the_csv_says_what_changed():
    lab = open_lab(LABS["auction"], games=2)
    press(lab, "Might: more")
    press(lab, "Room")
    lab.act("pick", {"name": "feature", "choice": "rest"})
    assert "Rest: its builder gains 1 stamina" in words(lab)
    press(lab, "Hero")
    lab.bench.result(60)
    csv = lab.do_csv().data.decode()
    assert "Might: 3 → 4" in csv
    assert "No clear difference: its holder wins" in csv
    assert "Feature" not in csv


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("nudge", {"name": "might", "by": 3}),
        ("nudge", {"name": "title", "by": 1}),
        ("pick", {"name": "title", "choice": "Rude"}),
        ("set", {"hero": {"id": "made", "title": "Rude"}}),
    ],
)
def test_only_a_cards_numbers_change_and_only_within_their_limits(action, fields):
    lab = open_lab(LABS["auction"], games=1)
    with pytest.raises(Refusal):
        lab.act(action, fields)
    assert lab.bench.settings == lab.bench.brief.start


def test_the_page_opens_at_the_sort_that_its_address_asks_for(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "card=room")
    assert "Your room" in auction_lab().html
    monkeypatch.setenv("QUERY_STRING", "card=dragon")
    assert "Your hero" in auction_lab().html
