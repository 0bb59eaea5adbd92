import pytest

from tablegames.engine import AUDIENCE, Refusal
from tablegames.games import GAMES
from tablegames.storage.saves import read_save
from tablegames.ward.content import sample_case
from tablegames.ward.settings import shipped
from tablegames_widgets import site
from tablegames_widgets.boards import Scene
from tablegames_widgets.classroom.paper import printout
from tablegames_widgets.classroom.summary import summary
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.web import wording
from tests.classroom.classes import class_of


def body_of(download):
    return download.data.decode().partition("<body")[2]


@pytest.mark.parametrize("game", BOARDS)
def test_every_seat_has_a_part_in_a_finished_game(game):
    (table,) = class_of(game, tables=1, seats=GAMES[game].usual_seats).tables().values()
    outcomes = BOARDS[game].outcomes(Scene.at(table, AUDIENCE))
    seats = [part.seat for outcome in outcomes for part in outcome.parts]
    assert sorted(seats) == sorted(table.match.setup.seats)


def test_a_table_that_has_begun_its_next_case_still_shows_the_last():
    table = site.tables().resume(read_save(sample_case(), GAMES))
    classroom = site.classrooms().around(table)
    site.tables().play_again(table)
    assert shipped().fate_in_words(table.match.state.fate, gentle=False)["title"] in summary(
        classroom
    )


def test_the_summary_has_a_card_for_each_leader_and_keeps_names_as_text():
    classroom = class_of("leader", tables=2, seats=4, unfinished=1, name="<i>9")
    page = summary(classroom)
    assert "Table 1 · Leader 2" in page
    assert page.count("Still playing") == 1
    assert "&lt;i&gt;9" in page


def test_a_class_with_no_tables_has_a_summary():
    assert "No games yet" in summary(site.classrooms().start("Year 9"))


def test_role_cards_carry_each_pupils_name_and_role():
    classroom = class_of("ward", tables=2, seats=3, unfinished=2)
    classroom.rename(classroom.register.pupils[3].id, "<b>Dara")
    cards = body_of(printout(classroom, "ward", 0)).split("<article>")[1:]
    assert ["The patient" in card for card in cards] == [True, False, False] * 2
    assert "&lt;b&gt;Dara" in cards[3]
    assert "Table 2" in cards[3]


def test_l5_order_slips_say_how_many_cells_to_place_in_the_wording_in_force():
    assert "Castration" in body_of(printout(None, "leader", 0))
    wording.use_school_wording(True)
    page = body_of(printout(None, "leader", 0))
    assert "Turn 1: place 10 of each" in page
    assert "Turn 5: place 50 of each" in page
    assert not any(word in page for word in ("Castration", "Testes", "Grow a Pair"))


@pytest.mark.parametrize("game", BOARDS)
def test_the_set_up_page_offers_every_paper(game):
    screen = SetupScreen(BOARDS[game])
    for number, paper in enumerate(BOARDS[game].papers):
        assert paper.label in screen.render()
        assert screen.act("print", {"number": number}) == printout(None, game, number)
    with pytest.raises(Refusal, match="no such page"):
        screen.act("print", {"number": -1})
