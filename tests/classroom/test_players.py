"""A game keeps who played it."""

import json

import pytest

from tablegames.classroom import splitting
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tablegames_widgets.classroom.archive import download_backup, restore
from tablegames_widgets.classroom.summary import summary
from tablegames_widgets.pages.panel_screen import PanelScreen
from tests.classroom.classes import class_of
from tests.classroom.test_archive import results_of
from tests.widgets.phones import Phone

PLAYED = ["Ada", "Benedict", "Chidi"]


@pytest.fixture(params=["stored now", "stored by version 1"])
def room(request):
    """One finished case."""
    room = class_of("ward", tables=1, seats=3)
    if request.param == "stored by version 1":
        (table,) = room.every_game()
        with room.store.transaction():
            [(stored,)] = room.store.sql("SELECT conditions FROM tables")
            old = json.loads(stored)
            del old["players"], old["next_seating"]
            revision = room.store.touch(table.topic)
            change = "UPDATE tables SET conditions = ?, revision = ?"
            room.store.sql(change, json.dumps(old).encode(), revision)
    return room


def credited(room):
    return [(row["pupils"], row["played by"]) for row in results_of(room)]


def next_game(room):
    return site.tables().play_again(room.every_game()[-1])


def test_a_finished_game_stays_with_its_players_and_the_next_has_the_new_ones(room):
    (ada, benedict, _), before = room.register.pupils, credited(room)
    splitting.drop_out(room, ada.id)
    room.seat({benedict.id: (room.register.tables[0], "s3")})
    late = Phone(room.register.code, "Late")
    assert "you are in the next" in late.page
    assert "cannot be done" in late.do("undo")
    for copy in (room, restore(download_backup(room).data)):
        assert credited(copy) == before == [(name, "person") for name in PLAYED]
        assert "Late" not in summary(copy)
        seats = [(seat.name, bool(seat.bot)) for seat in next_game(copy).seats]
        assert seats == [("Bot 1", True), ("Late", False), ("Benedict & Chidi", False)]
    assert 'data-by="s2"' in late.page


def test_a_corrected_name_reaches_every_game_and_leaves_a_bot_playing(room):
    ada = room.register.pupils[0]
    splitting.use_bot(next_game(room), "s1", True)
    room.rename(ada.id, "Adah")
    assert "Adah" in summary(room)
    room.lay([])
    room.rename(ada.id, "Adaeze")
    assert credited(room)[::3] == [("Adaeze", "person"), ("Adaeze", "bot")]


def test_the_players_menu_corrects_a_finished_games_names_and_gives_bots_the_next(room):
    (table,), (late,) = room.every_game(), room.enrol(["Late"])
    room.seat({late.id: (table.id, "s1")})
    PanelScreen(table).do_seats({"s1": "Ada", "s2": "Ben"}, {"s3": "random"})
    assert credited(room) == [("Ada", "person"), ("Ben", "person"), ("Chidi", "person")]
    seats = [(seat.name, seat.bot) for seat in next_game(room).seats]
    assert seats == [("Ada & Late", ""), ("Ben", ""), ("Chidi", "random")]


def test_an_undo_and_a_redo_change_no_credit_but_playing_on_does(room):
    (table,), (late,) = room.every_game(), room.enrol(["Late"])
    room.seat({late.id: (table.id, "s1")})
    table.undo(table.at)
    table.redo(table.at)
    assert [seat.name for seat in table.seats] == PLAYED
    table.undo(table.at)
    seat = table.match.waiting.seats[0]
    table.play(seat, table.match.bot_move(seat, "random"), table.at)
    assert table.seats[0].name == "Ada & Late"


def test_a_game_that_was_played_without_names_is_not_given_to_the_first_phone():
    room = class_of("ward", tables=1, seats=3)
    nameless = site.tables().resume(room.every_game()[0].save())
    nameless.reseat(seats_named(["", "", ""]))
    Phone(site.classrooms().around(nameless).register.code, "Late")
    assert nameless.seats[0].name == "Player 1"
