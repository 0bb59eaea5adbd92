"""The board of Towers, without a browser."""

from tablegames.engine import AUDIENCE, CHANCE, Dice
from tablegames.mechanics.auction import Bid
from tablegames.towers import Room
from tablegames.towers.moves import Build, Go, Stop
from tablegames.towers.view import Odds, Way
from tablegames_widgets.boards import Scene
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.towers import BOARD
from tablegames_widgets.towers.choices import Choices, odds_of
from tests.browser.driving import lay_table

ROOMS = tuple(Room(f"r{number}", f"Secret {number}.") for number in range(40))


def build(table):
    seat = table.match.waiting.seats[0]
    table.play(seat, Build(table.match.view(seat).hand[0].id, 0), table.at)


def test_stamina_that_would_not_better_the_odds_is_not_spent():
    way = Way(0, 1, "up", (Odds(0, 6), Odds(1, 6), Odds(2, 5), Odds(3, 4)))
    assert [odds_of(way, stamina).stamina for stamina in range(6)] == [0, 0, 2, 3, 3, 3]


def test_x2_a_dealt_hand_waits_behind_the_hand_over_page():
    page = PanelScreen(lay_table("towers", sharing="shuffle", rooms=ROOMS)).render()
    assert "Pass the screen" in page
    assert "Secret" not in page


def test_x2_a_hand_that_was_bought_in_the_open_is_built_in_the_open():
    table = lay_table("towers", ("Ada", "Ben"), rooms=ROOMS)
    while table.match.view().auction:
        table.play(table.match.waiting.seats[0], Bid(0), table.at)
    for _ in range(3):
        hand = table.match.view(table.match.waiting.seats[0]).hand
        assert Choices(Scene.at(table, AUDIENCE)).hand == hand
        assert "Pass the screen" not in PanelScreen(table).render()
        build(table)
        table.play(table.match.waiting.seats[0], Stop(), table.at)


def test_one_player_s_choice_of_stamina_is_not_the_next_one_s():
    table = lay_table("towers", ("Ada", "Ben"), sharing="shuffle", rooms=ROOMS)
    build(table)
    view, scene = table.match.view(), Scene.at(table, AUDIENCE)
    most = Choices(scene).spends[-1]
    table.show({"go": f"1/{view.active}/{view.moves_left}", "stamina": most})
    assert Choices(Scene.at(table, AUDIENCE)).stamina == most > 0
    table.play(view.active, Stop(), table.at)
    build(table)
    assert Choices(Scene.at(table, AUDIENCE)).stamina == 0


def test_a_room_s_picture_is_in_the_tower_once_it_is_built():
    table = lay_table("towers", sharing="shuffle")
    room = table.match.view(table.match.waiting.seats[0]).hand[0]
    assert "art/towers" not in BOARD.draw("table", Scene.at(table, AUDIENCE))
    build(table)
    assert f"art/towers/{room.id}.svg" in BOARD.draw("table", Scene.at(table, AUDIENCE))


def test_t6_the_class_summary_names_the_winners():
    table = lay_table("towers")
    table.match.play_out("random")
    (outcome,) = BOARD.outcomes(Scene.at(table, AUDIENCE))
    won = {part.seat for part in outcome.parts if part.result == "won"}
    assert won == set(table.match.view().result.winners)


def test_a_room_s_name_does_not_bring_back_the_last_roll():
    rooms = tuple(Room(f"r{number}", "Sausage rolls 4 sale") for number in range(10))
    table = lay_table("towers", ("Ada", "Ben"), sharing="shuffle", rooms=rooms)
    table.use_real_dice(True)
    build(table)
    climber = table.match.view().active
    table.play(climber, Go(0, 1), table.at)
    table.play(CHANCE, Dice((1,)), table.at)
    assert 'class="die' in BOARD.draw("table", Scene.at(table, AUDIENCE))
    build(table)
    assert 'class="die' not in BOARD.draw("table", Scene.at(table, AUDIENCE))


def test_x3_a_writer_is_told_why_they_have_no_bid():
    rooms = (Room("mine", "Mine", difficulty=7), *ROOMS[:9])
    table = lay_table("towers", ("Ada", "Ben"), rooms=rooms, writers={"mine": "s1"})
    page = BOARD.draw("phone", Scene.at(table, "s1"))
    assert "You wrote this room" in page
    assert "sealed" not in page


def test_t6_with_nothing_left_to_build_the_board_counts_the_closing_rounds():
    table = lay_table("towers", sharing="shuffle", rooms_each=1, closing_rounds=3)
    while table.match.view().round < 2:
        seat = table.match.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, "sensible"), table.at)
    assert "Round 2 of 4" in BOARD.draw("table", Scene.at(table, AUDIENCE))
