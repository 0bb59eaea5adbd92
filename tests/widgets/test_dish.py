"""What the server draws for a dish, and the reveal's replay."""

import gzip
import json
import re
from xml.etree import ElementTree

import pytest

from tablegames.engine import FACILITATOR, seat_ids
from tablegames.leader import COLOURS, PRESETS, Batch, Orders, Rules, Special, moves
from tablegames.leader.simulator.meetings import film
from tablegames_widgets.leader import dish
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.web import wording
from tests.browser.driving import lay_table

VIRUS, DOCTOR = seat_ids(2)


def film_on(page):
    return json.loads(re.search(r"film='([^']*)'", page)[1])


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_two_million_meetings_take_a_few_kilobytes(preset):
    page = dish.player(film(preset.cells, preset.rules, 12, extra="black")).encode()
    assert len(page) < 26_000
    assert len(gzip.compress(page)) < 12_000


def shapes_in(counts):
    paths = ElementTree.fromstring(dish.still(counts)).iter("path")
    drawn = {path.get("class"): path.get("d").count("M") for path in paths}
    return [drawn.get(f"cell-{colour}", 0) for colour in COLOURS]


def test_a_still_has_a_shape_for_each_of_a_few_cells_and_leaves_no_colour_out_of_many():
    assert shapes_in([3, 0, 1, 20, 0, 2]) == [3, 0, 1, 20, 0, 2]
    assert shapes_in([0] * 6) == [0] * 6
    assert shapes_in([2_000_000, 1, 0, 1_000_000, 0, 0]) == [40, 1, 0, 20, 0, 0]
    assert len(dish.still([2_000_000, 1, 1, 1, 1, 1])) < 4500
    assert "A dish of 3 black, 1,000 red cells" in dish.still([3, 0, 0, 1000, 0, 0])


def played(turns):
    """Both sides fill the Testes. There the virus plays two cards on turn 2, and the doctor
    castrates on turn 5. No rule applies to them, so the counts are those that were placed."""
    table = lay_table("leader", ["Ada", "Ben"], rules=Rules.parse("black + red -> destroy red"))
    for turn in range(1, turns + 1):
        for seat, colours in ((VIRUS, COLOURS[:3]), (DOCTOR, COLOURS[3:])):
            place = [Batch(c, "brain" if c == "black" else "testes", 10 * turn) for c in colours]
            cards = ("testes",) * 2 if (seat, turn) == (VIRUS, 2) else ()
            special = Special() if (seat, turn) == (DOCTOR, 5) else None
            table.play(seat, moves.Send(Orders(tuple(place), (), cards, special)), table.at)
    return table


def replayed(table, **choice):
    table.show({"page": "replay", **choice})
    return ProjectorScreen(table).render()


def test_a_replay_starts_from_the_organs_true_cells_and_cards_and_says_what_it_is():
    table = played(5)
    page = replayed(table, turn=2, organ="testes")
    assert film_on(page)["starts"] == [[0, 30, 30, 30, 30, 30]]
    assert film_on(page)["ends"][-1] == 2000
    assert "One way it might have gone" in page
    assert "really ended with virus 60, antibodies 90" in page
    assert film_on(replayed(table, turn=1, organ="brain"))["starts"] == [[10, 0, 0, 0, 0, 0]]
    again = replayed(table, turn=2, organ="testes", take=2)
    assert film_on(again)["meetings"] != film_on(page)["meetings"]
    assert "this organ was then removed" in replayed(table, turn=5, organ="testes")


def test_only_organs_that_were_there_are_offered_and_in_school_wording():
    table = played(5)
    wording.use_school_wording(True)
    page = wording.worded_html(replayed(table, organ="testes2", take="many"), "leader")
    assert "Tonsils, turn 5" in page
    offers = PanelScreen(table).render().partition("Organ to replay")[2].partition("</div>")[0]
    assert offers.count("<button") == 6


def test_l19_there_is_no_replay_to_give_the_rules_away_before_the_end():
    table = played(4)
    table.play(FACILITATOR, moves.Resolve(), table.at)
    assert "<tg-dish" in replayed(table)
    assert "<tg-dish" not in replayed(played(4))
