"""Which phones come straight in, which wait for the teacher, and what each is told."""

import re

import pytest

from tablegames.classroom import door
from tablegames.engine import Refusal
from tablegames.leader import PRESETS
from tablegames.storage.seats import Seat
from tablegames_widgets import site
from tablegames_widgets.cards.workshop import Workshop
from tablegames_widgets.classroom.archive import download_backup, restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone


def words(html):
    return " ".join(re.sub(r"<[^>]*>", "", str(html)).split())


def teacher_reads(room):
    return words(ClassScreen(room).render())


def let_in(room):
    ClassScreen(room).act("let_in", {"numbers": [each.number for each in room.register.asking]})


def names(room):
    return [pupil.name for pupil in room.register.pupils]


def sign_in_again(phone, room, name):
    phone.do("leave")
    phone.do("code", code=room.register.code)
    return phone.do("join", name=name)


@pytest.fixture
def duel():
    table = lay_table("leader", ["Ada", "Ben"], rules=PRESETS[0].rules)
    table.keep_draft("s1", {"turn": 1})
    return site.classrooms().around(table)


@pytest.mark.parametrize("typed", ["Ben", " BEN\u3164", "Ｂｅｎ"])
def test_a_name_in_use_waits_for_one_press_and_outlasts_a_reload(duel, typed):
    old, new = Phone(duel.register.code, "Ben"), Phone(duel.register.code, typed)
    number = duel.register.asking[0].number
    for phone in (new, Phone(duel.register.code, device=new.device)):
        assert "The name Ben is in use on another phone" in words(phone.page)
        assert str(number) in phone.page
    asked = f"Phone {number} asks to be Ben, of table 1. It will see that seat’s secrets."
    assert asked in teacher_reads(duel)
    assert asked in words(PanelScreen(*duel.every_game()).render())
    for _ in range(2):
        ClassScreen(duel).act("let_in", {"numbers": [number]})
    assert (names(duel), new.pupil.seat) == (["Ada", "Ben"], "s2")
    assert "The code on the board" in old.page
    assert "no longer in its class" in old.page
    new.do("leave")
    assert "no longer in its class" not in new.page


def test_a_request_reads_as_sentences(duel):
    ben, _ = (Phone(duel.register.code, "Ben") for _ in range(2))
    duel.store.put("presence", duel.id, [ben.pupil.id])
    assert "Their phone is still connected. It will see" in teacher_reads(duel)


def test_a_phone_that_is_refused_or_goes_back_is_forgotten(duel):
    _, refused, namesake = (Phone(duel.register.code, "Ben") for _ in range(3))
    assert duel.undisputed() == []
    ClassScreen(duel).act("turn_away", {"numbers": [duel.register.asking[0].number]})
    assert "did not let this phone in" in refused.page
    namesake.do("withdraw")
    assert namesake.do("join", name="Ben K") is None
    assert (names(duel), duel.register.asking) == (["Ada", "Ben", "Ben K"], ())


@pytest.mark.parametrize("end", ["remove", "delete"])
def test_a_request_ends_with_its_pupil_or_its_class(duel, end):
    ben, waiting = Phone(duel.register.code, "Ben"), Phone(duel.register.code, "Ben")
    assert waiting.device.encode() not in download_backup(duel).data
    duel.remove(ben.pupil.id) if end == "remove" else site.classrooms().delete(duel)
    assert "The code on the board" in waiting.page


def test_a_look_at_an_opponents_seat_after_a_restore_leaves_a_notice(duel):
    room = restore(download_backup(duel).data)
    (table,), snoop = room.every_game(), Phone(room.register.code, "Ada")
    assert "A new phone has taken Ada’s seat" in table.conditions.notice
    sign_in_again(snoop, room, "Ben")
    assert "A phone has signed out of Ada’s seat" in table.conditions.notice
    assert "and has signed out: Ada." in teacher_reads(room)
    assert "It has been in this class under another name" in teacher_reads(room)
    assert "data-by" not in snoop.page
    assert "has been used on another phone" in words(Phone(room.register.code, "Ada").page)


def test_a_phone_that_left_before_the_game_is_not_said_to_have_seen_secrets():
    room, table = (
        site.classrooms().start("9B"),
        lay_table("leader", ["", ""], rules=PRESETS[0].rules),
    )
    Phone(room.register.code, "Ada").do("leave")
    room.lay([table])
    room.seat_latecomers()
    assert "signed out" not in teacher_reads(room)


def test_a_phone_comes_back_to_its_own_name_unasked_even_in_a_locked_class(duel):
    ada = Phone(duel.register.code, "Ada")
    duel.change(locked=True)
    assert sign_in_again(ada, duel, "Ada") is None
    assert ada.pupil.seat == "s1"


def test_a_locked_class_lets_a_freed_name_be_claimed_once_and_no_other(duel):
    code, ada = duel.register.code, Phone(duel.register.code, "Ada").pupil
    duel.change(locked=True)
    ClassScreen(duel).act("free", {"pupil": ada.id})
    new = Phone(code)
    assert ("Ada" in new.page, "Ben" in new.page) == (True, False)
    assert "locked" in new.do("join", name="Ben")
    assert "locked" in new.do("join", name="Eve")
    assert new.do("join", pupil=ada.id) is None
    assert new.pupil.seat == "s1"
    assert "locked" in Phone().do("code", code=code)


def test_a_phone_from_an_earlier_class_is_offered_a_new_code(duel):
    device = Phone(duel.register.code, "Ada").device
    assert "Enter a new code" not in Phone(device=device).page
    later, phone = site.classrooms().start("9C"), Phone(device=device)
    assert "Enter a new code" in phone.page
    phone.do("switch")
    phone.do("back")
    assert phone.pupil.seat == "s1"
    phone.do("switch")
    phone.do("code", code=later.register.code)
    phone.do("join", name="Zed")
    assert (names(later), phone.pupil.name) == (["Zed"], "Zed")


def test_seating_says_where_warns_of_secrets_and_keeps_to_what_it_said(duel):
    cy, page = Phone(duel.register.code, "Cy").pupil, ClassScreen(duel)
    plan = "Cy would go to table 1, with Ada. They would see that seat’s secrets."
    assert plan in words(page.render())
    with pytest.raises(Refusal, match="seats have changed"):
        page.act("absorb", {"shown": {cy.id: [duel.register.tables[0], "s2"]}})
    page.act("absorb", {"shown": {cy.id: [duel.register.tables[0], "s1"]}})
    assert "Cy is now at table 1, with Ada." in words(page.render())
    (table,) = duel.every_game()
    assert "Ada’s seat, with its secrets, is now open to Cy" in table.conditions.notice
    duel.rename(cy.id, "Cyril")
    assert table.conditions.notice == ""


def test_a_phone_does_not_take_the_orders_left_in_an_empty_seat(duel):
    duel.seat({duel.register.pupils[0].id: ("", "")})
    assert Phone(duel.register.code, "Cy").pupil.seat == ""


def test_one_phone_signing_out_and_in_makes_two_pupils_and_takes_one_seat():
    room = site.classrooms().around(lay_table("ward", [""] * 4))
    phone = Phone(room.register.code, "Bored 0")
    replies = [sign_in_again(phone, room, f"Bored {number}") for number in range(1, 30)]
    assert [(p.name, p.seat) for p in room.register.pupils] == [("Bored 0", "s1"), ("Bored 1", "")]
    assert "a lot of signing in" in replies[-1]


def test_a_removed_phone_comes_back_only_by_consent():
    room = site.classrooms().start("9B")
    phone = Phone(room.register.code, "Rude")
    room.remove(phone.pupil.id)
    sign_in_again(phone, room, "Polite")
    assert (names(room), "You removed it" in teacher_reads(room)) == ([], True)
    let_in(room)
    assert phone.pupil.name == "Polite"


def test_phone_after_phone_displaces_few_bots_and_adds_few_pupils():
    table = lay_table("ward", ["Ada", *[""] * 5])
    table.reseat((table.seats[0], *(Seat(seat.id, "Bot", "random") for seat in table.seats[1:])))
    room = site.classrooms().around(table)
    room.enrol(f"Listed {number}" for number in range(30))
    for number in range(12):
        Phone(room.register.code, f"Bored {number}")
    assert sum(seat.bot != "" for seat in table.seats) == 2
    assert (len(names(room)), len(room.register.asking)) == (door.LARGE_CLASS, 3)
    assert "Bored 0 is now at table 1" in teacher_reads(room)


@pytest.mark.parametrize("cards", [True, False])
def test_several_pupils_are_removed_at_once_with_or_without_their_cards(cards):
    room = site.classrooms().start("9B")
    ada, *bored = room.enrol(["Ada", "Bored 1", "Bored 2"])
    workshop, page = Workshop(room), ClassScreen(room)
    for pupil in (ada, *bored):
        workshop.add(pupil.id, workshop.kind(), workshop.kind().ready_made()[0])
    page.act("tick", {"who": "everybody"})
    assert page.render().count(" checked") == 3
    for _ in range(2):
        page.act("remove_ticked", {"pupils": [pupil.id for pupil in bored], "cards": cards})
    assert names(room) == ["Ada"]
    assert len(workshop.cards()) == len(site.library().owners()) == (1 if cards else 3)


def test_a_name_that_cannot_be_seen_is_refused_wherever_it_is_typed(duel):
    blank, (table,) = "\u3164\u2800", duel.every_game()
    assert Phone(duel.register.code).do("join", name=blank) == "Type a name first."
    for attempt in (
        lambda: duel.rename(duel.register.pupils[0].id, blank),
        lambda: site.classrooms().start(blank),
        lambda: site.library().add_owner(blank),
        lambda: SetupScreen(BOARDS["leader"]).do_start({"s1": blank, "s2": ""}, {}),
        lambda: PanelScreen(table).act("seats", {"names": {"s1": blank}, "bots": {}}),
    ):
        with pytest.raises(Refusal, match="name"):
            attempt()
