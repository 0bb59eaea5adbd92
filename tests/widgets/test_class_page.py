import sqlite3
from contextlib import closing

import msgspec
import pytest

from tablegames.classroom.splitting import usual_size
from tablegames.engine import Refusal
from tablegames.games import GAMES
from tablegames.leader import PRESETS, shelf
from tablegames.storage.moderation import writings
from tablegames.storage.table import Table
from tablegames_widgets import site
from tablegames_widgets.activities import ACTIVITIES
from tablegames_widgets.classroom import cards
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.projecting import ClassProjectorScreen, choices
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.web import Upload
from tests.labs.classes import settled
from tests.widgets.phones import Phone


def playing(game="ward", pupils=10, way="seats"):
    classroom = site.classrooms().start("9B")
    classroom.enrol(f"<i>Pupil {number}" for number in range(pupils))
    page = ClassScreen(classroom)
    page.act("open_step", {"step": "game"})
    page.act("game", {"name": game})
    page.act("revise", {"way": way, "size": usual_size(BOARDS[game].game)})
    assert "Start playing" in page.render()
    page.act("start", {})
    return classroom, page


def move(table):
    seat = table.match.waiting.seats[0]
    table.play(seat, table.match.bot_move(seat, table.game.best_bot), table.at)


@pytest.mark.parametrize("game", BOARDS)
@pytest.mark.parametrize(
    ("pupils", "way"), [(1, "seats"), (28, "seats"), (27, "teams"), (0, "together")]
)
def test_every_game_seats_everyone_and_can_be_projected(game, pupils, way):
    classroom, page = playing(game, pupils, way)
    assert all(pupil.table in classroom.register.tables for pupil in classroom.register.pupils)
    assert "Table 1" in page.render()
    assert 'id="gaps"' not in page.render()
    for showing in choices(classroom.register):
        page.act("class_sees", {"showing": showing})
        assert "<i>Pupil" not in ClassProjectorScreen(classroom).render() + page.render()


def test_a_bot_plays_for_a_drop_out_until_a_latecomer_is_seated():
    classroom, page = playing()
    gone = classroom.register.pupils[1]
    table = classroom.tables()[gone.table]
    page.act("remove", {"pupil": gone.id})
    assert [seat.id for seat in table.seats if seat.bot] == [gone.seat]
    classroom.enrol(["Late"])
    assert "Waiting for a seat" in page.render()
    page.act("absorb", {})
    assert (table.seats[1].name, table.seats[1].bot) == ("Late", "")


def test_pause_all_blanks_the_projector_and_never_ends_a_safety_pause():
    classroom, page = playing()
    first, second = classroom.tables().values()
    first.pause(True)
    projector = ClassProjectorScreen(classroom)
    page.act("pause_all", {"paused": True})
    assert second.conditions.paused
    assert "Pupil" not in projector.render()
    page.act("pause_all", {"paused": False})
    assert (first.conditions.paused, second.conditions.paused) == (True, False)
    assert "Pupil" in projector.render()
    with pytest.raises(Refusal):
        projector.act("pause_all", {"paused": True})


def test_a_move_redraws_one_card(monkeypatch):
    classroom, page = playing(pupils=250)
    page.render()
    drawn = []
    monkeypatch.setattr(cards, "render", lambda _, **context: drawn.append(context["number"]))
    move(list(classroom.tables().values())[6])
    page.render()
    assert drawn == [7]


def test_words_can_be_read_and_hidden():
    classroom, page = playing()
    table = next(iter(classroom.tables().values()))
    move(table)
    written = next(writings(table.match))
    page.act("open_step", {"step": "writing"})
    assert "(hidden)" not in page.render()
    page.act("reword", {"table": table.id, "writing": msgspec.to_builtins(written)})
    assert next(writings(table.match)).text == "(hidden)"
    assert ">(hidden)</textarea>" in page.render()


@pytest.mark.parametrize("name", ACTIVITIES)
def test_an_activity_takes_the_place_of_the_tables_until_stopped(name):
    classroom, page = playing()
    page.act("start_activity", {"name": name})
    activity = ACTIVITIES[name]
    teachers = activity.for_teacher(classroom)
    settled(lambda: str(teachers.render()) in page.render(), 10)  # A lab's result may come between.
    assert teachers.topics <= page.topics
    projected = ClassProjectorScreen(classroom).render()
    assert str(activity.for_projector(classroom).render()) in projected
    page.act("stop_activity", {})
    assert "Pause all" in page.render()


def test_the_teacher_moves_and_renames_a_pupil_and_times_every_table():
    classroom, page = playing()
    (first, one), (second, two) = classroom.tables().items()
    pupil = next(pupil for pupil in classroom.register.pupils if pupil.table == first)
    page.act("rename", {"pupil": pupil.id, "name": "Zed"})
    assert one.seats[0].name == "Zed"
    page.act("move", {"pupil": pupil.id, "place": f"{second}/s2"})
    assert one.seats[0].name == "Player 1"
    assert two.seats[1].name.startswith("Zed & ")
    page.act("timer", {"minutes": 3})
    assert one.conditions.timer_ends
    assert two.conditions.timer_ends


def test_an_uploaded_roster_adds_its_names_once():
    classroom = site.classrooms().start("9B")
    page = ClassScreen(classroom)
    roster = Upload("9B.csv", "Surname;First name\nOkafor;Zoë\n".encode("cp1252"))
    for _ in range(2):
        page.act("upload", {"file": msgspec.to_builtins(roster)})
        page.act("confirm_import", {})
    assert [pupil.name for pupil in classroom.register.pupils] == ["Zoë Okafor"]


def finish(table):
    while not table.match.over:
        move(table)
    return table


def test_no_phone_can_get_out_of_pause_all():
    classroom, page = playing(pupils=5)
    table, phone = finish(*classroom.every_game()), Phone(classroom.register.code, "<i>Pupil 0")
    phone.do("pause", paused=True)
    page.act("pause_all", {"paused": True})
    assert "paused the class" in phone.do("pause", paused=False)
    assert "paused" in phone.do("again")
    assert classroom.every_game() == [table]
    page.act("pause_all", {"paused": False})
    assert phone.do("pause", paused=False) is None


def test_pause_all_stops_an_activity_and_can_be_ended_after_it():
    classroom = site.classrooms().start("9B")
    page, phone = ClassScreen(classroom), Phone(classroom.register.code, "Ada")
    page.act("start_activity", {"name": "cards"})
    before = phone.page
    assert "Pause all" in page.render()
    page.act("pause_all", {"paused": True})
    assert "Paused" in phone.page
    assert "cannot be done" in phone.do("new")
    page.act("pause_all", {"paused": False})
    assert phone.page == before
    page.act("pause_all", {"paused": True})
    page.act("stop_activity", {})
    page.act("open_step", {"step": "play"})
    assert "Carry on, everyone" in page.render()


def test_deleting_a_class_takes_a_game_that_an_undo_cut_off():
    classroom, page = playing(pupils=5)
    table = finish(*classroom.every_game())
    following = site.tables().play_again(table)
    table.undo(table.at)
    page.act("delete_class", {})
    assert not site.tables().exists(following.id)


def test_hidden_words_are_not_carried_into_the_next_case():
    classroom, page = playing(pupils=5)
    (following,) = classroom.every_game()
    while not following.match.setup.carried:
        table, following = following, site.tables().play_again(finish(following))
    move(following)
    elsewhere, position = Table(site.store(), following.id, GAMES), following.match.position
    rude = following.match.setup.carried[0].words
    page.act("open_step", {"step": "writing"})
    for written in [line for line in writings(table.match) if line.text == rude]:
        page.act("reword", {"table": table.id, "writing": msgspec.to_builtins(written)})
    elsewhere.refresh()
    for copy in (following, elsewhere):
        assert copy.match.setup.carried[0].words == "(hidden)"
        assert copy.match.position == position


def test_other_pages_can_write_while_mysteries_are_drawn(monkeypatch):
    def pick(rng):
        with closing(sqlite3.connect(site.store().path, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        return PRESETS[0].rules

    monkeypatch.setattr(shelf, "pick", pick)
    classroom, _ = playing("leader", pupils=4)
    assert classroom.every_game()[0].match.state.rules == PRESETS[0].rules
