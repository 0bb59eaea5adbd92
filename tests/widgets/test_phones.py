import socket
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tablegames.classroom.register import MAX_PUPILS, team_name
from tablegames.engine import Refusal
from tablegames.storage.moderation import writings
from tablegames.storage.saves import write_save
from tablegames.ward import moves
from tablegames_widgets import site
from tablegames_widgets.pages import invitation
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone


@pytest.fixture
def table():
    return lay_table("ward", ["", "", ""])


@pytest.fixture
def room(table):
    return site.classrooms().around(table)


@pytest.fixture
def phones(room):
    room.enrol(["Sam", "Sam"])
    return [Phone(room.register.code, name) for name in ("Ada", "Sam", "Sam")]


def names(table):
    return [seat.name for seat in table.seats]


def test_a_name_is_all_that_a_seat_takes_and_two_pupils_may_share_one(table, phones):
    assert names(table) == ["Ada", "Sam", "Sam"]
    assert [phone.pupil.seat for phone in phones] == ["s1", "s2", "s3"]


def test_a_code_is_read_however_it_is_typed(room):
    phone, code = Phone(), room.register.code
    assert phone.do("code", code=f" {code[:3].lower()}-{code[3:]} ") is None
    assert "Your name" in phone.page


def test_a_name_that_the_teacher_typed_is_claimed_once():
    table = lay_table("ward", ["Ada", "Ben", "Cy"])
    room = site.classrooms().around(table)
    ben, late = Phone(room.register.code, " BEN "), Phone(room.register.code)
    assert ben.pupil.seat == "s2"
    assert "Ben" not in late.page
    assert late.do("join", pupil=ben.pupil.id) is None
    assert "in use on another phone" in late.page


def test_a_latecomer_joins_a_team_unless_it_has_secrets(table, room, phones):
    Phone(room.register.code, "Di")
    assert names(table)[0] == "Ada & Di"

    duel = site.classrooms().around(lay_table("leader", ["", ""]))
    *_, late = (Phone(duel.register.code, name) for name in ("Ada", "Ben", "Cy"))
    assert "You are in" in late.page
    duel.seat_latecomers()
    assert late.pupil.seat == "s1"


def test_a_phone_cannot_help_itself_to_a_bots_secrets():
    table = lay_table("leader", ["", ""], mode="open")
    table.reseat((table.seats[0], replace(table.seats[1], bot="random")))
    code = site.classrooms().around(table).register.code
    assert [Phone(code, name).pupil.seat for name in ("Ada", "Ada again")] == ["s1", ""]


def test_a_phone_comes_back_to_its_seat_and_the_teacher_can_move_a_seat_to_a_new_phone(
    room, phones
):
    ada = phones[0].pupil
    room.change(locked=True)
    assert Phone("OLDCODE", device=phones[0].device).pupil == ada
    room.change(locked=False)
    room.hand_to(ada.id, "")
    assert Phone(room.register.code, "ada").pupil.seat == ada.seat
    assert "The code on the board" in phones[0].page


def test_a_phone_plays_its_own_seat_whatever_it_claims(table, phones):
    assert "not your go" in phones[1].play(moves.Tease(), by="s1")
    assert phones[0].play(moves.Tease()) is None
    assert "Only the facilitator" in phones[1].play(moves.PassGo("s3"), by="facilitator")
    assert "cannot choose" in phones[1].do("play", type="dice", faces=[6], by="chance")
    assert "on screen" in phones[1].do("dice", faces="6")
    assert "Only the facilitator" in phones[1].do("undo")
    for action in ("save", "backup", "redo", "seats", "choose", "wording", "lock", "export"):
        assert "cannot be done" in phones[1].do(action)
    assert table.match.position == 1


def test_a_phone_is_never_sent_the_way_to_anything_else(table, room, phones):
    phones[0].play(moves.Tease())
    phones[0].do("watch", watching=True)
    everything = "".join(phones[0].received)
    for secret in (table.id, room.id, *(phone.device for phone in phones)):
        assert secret not in everything


def test_the_safety_pause_is_anonymous_and_no_other_pupil_can_end_it(table, phones):
    phones[1].do("pause", paused=True)
    assert "Ada" not in ProjectorScreen(table).render()
    assert "Whoever paused" in phones[0].do("pause", paused=False)
    assert "paused" in phones[0].play(moves.Tease())
    assert phones[1].do("pause", paused=False) is None
    assert phones[0].play(moves.Tease()) is None


def test_a_removed_pupil_can_neither_see_nor_play(table, room, phones):
    room.remove(phones[0].pupil.id)
    assert "Sam" not in phones[0].page
    assert "cannot be done" in phones[0].play(moves.Tease(), at=table.at)
    assert names(table)[0] == "Player 1"


def test_a_leaked_code_can_be_locked_and_changed(room, phones):
    code, halfway = room.register.code, Phone(room.register.code)
    room.change(locked=True)
    assert "locked" in Phone().do("code", code=code)
    room.change(locked=False)
    site.classrooms().change_code(room)
    assert "No class has that code" in Phone().do("code", code=code)
    assert halfway.do("join", name="Eve")
    assert [pupil.name for pupil in room.register.pupils] == ["Sam", "Sam", "Ada"]
    assert phones[0].play(moves.Tease()) is None


def test_guessing_is_stopped_but_a_school_behind_one_address_is_not(room):
    guesser = Phone()
    replies = [guesser.do("code", code="BBBBBB") for _ in range(20)]
    assert "No class" in replies[14]
    assert "Too many" in replies[-1]
    assert "Too many" in guesser.do("code", code=room.register.code)

    def try_from_school(code):
        return Phone(address="school").do("code", code=code)

    assert all("No class" in try_from_school("BBBBBB") for _ in range(500))
    assert try_from_school(room.register.code) is None
    assert any("Too many" in try_from_school("BBBBBB") for _ in range(200))


def test_limits_on_names_text_drafts_and_class_size(room, phones):
    assert "40 characters" in Phone(room.register.code).do("join", name="x" * 41)
    assert "Type a name" in Phone(room.register.code).do("join", name=" \u200b ")
    assert "300 characters" in phones[0].do("play", type="tease", symptom="x" * 301)
    assert "30 kB" in phones[0].do("draft", junk="x" * 31_000)
    room.enrol(["Twin"] * (MAX_PUPILS - 3))
    assert "400 pupils" in Phone(room.register.code).do("join", name="One more")


def test_phones_follow_their_table_into_the_next_game(table, phones):
    while not table.match.over:
        seat = table.match.waiting.seats[0]
        assert phones[int(seat[1]) - 1].play(table.match.bot_move(seat, "random")) is None
    assert phones[2].do("again") is None
    assert phones[1].play(moves.Tease()) is None


def test_words_that_the_teacher_hides_are_gone_from_pages_saves_and_redo(table, phones):
    phones[0].play(moves.Tease(symptom="something rude"))
    phones[1].play(table.match.bot_move("s2", "random"))
    table.undo(table.at)
    (writing,) = writings(table.match)
    table.reword(writing, "hiccups")
    table.redo(table.at)
    seen = ProjectorScreen(table).render() + write_save(table.save()).decode() + phones[2].page
    assert "hiccups" in seen
    assert "rude" not in seen
    with pytest.raises(Refusal, match="changed since"):
        table.reword(writing, "")


def test_deleting_a_class_leaves_no_name_or_word_on_the_disk(data_dir, room):
    phone = Phone(room.register.code, "Zebedee")
    phone.play(moves.Tease(symptom="purple elbows"))
    phone.do("draft", note="purple knees")

    def on_disk():
        return b"".join(path.read_bytes() for path in data_dir.glob("*.sqlite*"))

    assert b"Zebedee" in on_disk()
    site.classrooms().delete(room)
    assert b"Zebedee" not in on_disk()
    assert b"purple" not in on_disk()
    assert "The code on the board" in phone.page


def test_a_team_is_named_within_a_seats_limit():
    assert team_name(["Ada", "Ben", "Cy"]) == "Ada, Ben & Cy"
    assert team_name(["Bartholomew"] * 5) == "Bartholomew, Bartholomew, Bartholomew +2"
    assert len(team_name(["x" * 40] * 300)) <= 40


def test_the_join_address_is_one_that_phones_can_reach(table, room, monkeypatch):
    def address():
        return invitation.Invitation.to("BCDFGH").address

    invitation.note_origin("http://127.0.0.1:8866")
    assert "--lan" in PanelScreen(table).render()

    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.1.5"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    states = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    monkeypatch.setenv(site.LAN_PORT, "8866")
    assert address() == "http://192.168.1.5:8866/join"

    invitation.note_origin("https://hub.example")
    monkeypatch.setenv(site.BASE_URL, "/user/ms-k/")
    assert address() == "https://hub.example/user/ms-k/join"

    invitation.choose_address("laptop.example:9000/tablegames/?token=abc")
    assert address() == "http://laptop.example:9000/user/ms-k/join"
    with pytest.raises(Refusal, match="not an address"):
        invitation.choose_address("javascript://x")


def test_invisible_characters_are_no_name(room):
    assert Phone(room.register.code).do("join", name="\u200b \u200b") == "Type a name first."
