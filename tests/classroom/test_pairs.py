"""Two pupils on one device."""

import re

import pytest

from tablegames.classroom.parties import parties
from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.classroom.archive import download_backup, restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.game_step import GameStep
from tests.classroom.classes import class_of
from tests.widgets.phones import Phone, add_partner


@pytest.fixture
def classroom():
    return site.classrooms().start("9B")


@pytest.fixture
def pair(classroom):
    phone = Phone(classroom.register.code)
    phone.do("pairing", on=True)
    phone.do("join", name="Ada")
    assert "Who is working with you" in phone.page
    assert phone.do("pair", name="Ben") is None
    return phone


def called(classroom):
    return sorted(party.name(classroom.register.names()) for party in parties(classroom.register))


def id_of(classroom, name):
    return next(pupil.id for pupil in classroom.register.pupils if pupil.name == name)


def test_a_pair_is_one_party_and_both_are_connected(classroom, pair):
    site.store().put("presence", classroom.id, [pair.pupil.id])
    assert "Ada &amp; Ben" in pair.page
    assert called(classroom) == ["Ada & Ben"]
    assert len(classroom.connected()) == 2


def test_renaming_the_partner_redraws_the_device(classroom, pair):
    before = site.store().revision
    classroom.rename(id_of(classroom, "Ben"), "Benedict")
    assert pair.visit.screen.topics & site.store().changes_since(before).keys()
    assert "Ada &amp; Benedict" in pair.page


@pytest.mark.parametrize(("leaving", "staying"), [("Ada", "Ben"), ("Ben", "Ada")])
def test_either_can_leave_and_join_even_a_locked_class(classroom, pair, leaving, staying):
    classroom.change(locked=True)
    pair.do("pairing", on=True)
    pair.do("split_up", leaving=id_of(classroom, leaving))
    assert pair.pupil.name == staying
    assert Phone(classroom.register.code, leaving).pupil.name == leaving


@pytest.mark.parametrize(("removed", "staying"), [("Ada", "Ben"), ("Ben", "Ada")])
def test_the_device_stays_with_whoever_is_not_removed(classroom, pair, removed, staying):
    classroom.remove(id_of(classroom, removed))
    assert pair.pupil.name == staying


@pytest.mark.parametrize(("as_pair", "after"), [(True, ["Ada & Ben"]), (False, ["Ada", "Ben"])])
def test_the_teacher_moves_one_or_both_to_a_new_device(classroom, pair, as_pair, after):
    new, teacher = Phone(classroom.register.code, "Ben"), ClassScreen(classroom)
    assert "Move both to it" in teacher.render()
    teacher.act("let_in", {"numbers": [classroom.register.asking[0].number], "as_pair": as_pair})
    assert called(classroom) == after
    assert new.pupil.name == "Ben"
    assert ("The code on the board" in pair.page) == as_pair


def test_a_restored_pair_has_the_same_key_once_it_pairs_again(classroom, pair):
    key = classroom.party_of(pair.pupil.id).key
    restored = restore(download_backup(classroom).data)
    phone = Phone(restored.register.code, "Ben")
    assert add_partner(phone, "Ada") is None
    assert restored.party_of(phone.pupil.id).key == key


def test_nobody_is_taken_from_another_device_or_made_a_third(classroom, pair):
    cy = Phone(classroom.register.code, "Cy")
    assert "on another device" in add_partner(cy, "Ben")
    assert "your own name" in add_partner(cy, "cy")
    assert "At most two" in add_partner(pair, "Di")
    cy.do("split_up", leaving=id_of(classroom, "Ben"))
    assert called(classroom) == ["Ada & Ben", "Cy"]


def test_one_device_cannot_make_partner_after_partner(classroom):
    phone = Phone(classroom.register.code, "Ada")
    for number in range(5):
        if add_partner(phone, f"Kid {number}") is None:
            classroom.split_up(id_of(classroom, f"Kid {number}"))
    assert called(classroom) == ["Ada", "Kid 0", "Kid 1"]


def test_an_opponent_with_secrets_is_no_partner():
    classroom = class_of("leader", tables=1, seats=2, unfinished=1)
    phone = Phone(classroom.register.code, "Ada")
    assert "game with secrets" in add_partner(phone, "Benedict")
    with pytest.raises(Refusal, match="game with secrets"):
        classroom.pair(phone.pupil.id, id_of(classroom, "Benedict"))


def test_a_pair_shares_a_seat_and_moves_as_one(classroom, pair):
    classroom.enrol(["Cy", "Di"])
    GameStep(classroom).do_start(mix=True)
    (table,) = classroom.tables().values()
    assert sorted(seat.name for seat in table.seats) == ["Ada & Ben", "Cy", "Di"]
    theirs = classroom.pupil(id_of(classroom, "Cy")).place
    classroom.seat({id_of(classroom, "Ben"): theirs})
    assert [pupil.name for pupil in classroom.register.team(theirs)] == ["Ada", "Ben", "Cy"]


def test_a_phone_whose_class_is_gone_has_no_link_to_the_teachers_pages(
    classroom, pair, monkeypatch
):
    def refuse(_device):
        raise Refusal("That class is not on this server.")

    monkeypatch.setattr(site.classrooms(), "find", refuse)
    assert "Nothing to show" in pair.page
    assert not re.search("href", pair.page)
