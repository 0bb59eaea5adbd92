"""A game as a step: laying its tables, coming late, pausing, and what follows it."""

import json
import time

import pytest

from tablegames.classroom.archive import restore_archive, write_archive
from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.lessons.plans import Mistakes
from tablegames_widgets.lessons.taught import ClassLessons, Grid
from tablegames_widgets.registry import BOARDS
from tests.lessons.embedded import (
    Alone,
    field,
    finished,
    in_class,
    plan,
    present,
    projected,
    slot_of,
    words,
)
from tests.widgets.phones import Phone, add_partner

RULES = "black + red -> destroy red 8.25%\n"
MYSTERY = {"kind": "game", "game": "leader", "options": {"mode": "mystery", "rules": RULES}}
RACE = {"kind": "game", "game": "surgeon", "options": {"patients": 3}}
RERUN = {"kind": "lab", "lab": "rerun", "start": {"runs": 100}}


def press(taught, action, **fields):
    controls = taught.step("s1").for_teacher(taught)
    controls.act(f"step_{action}", fields)
    return words(controls.render())


def place(taught, phone):
    return taught.step("s1").place_of(slot_of(taught, phone))


def seats(taught):
    taught.classroom.refresh()
    return [[seat.name for seat in table.seats] for table in taught.classroom.tables().values()]


def start_alone(student):
    student.do(
        "start_alone", **json.loads(field(student.page, ".step-lobby button", "data-fields"))
    )


def test_one_press_seats_those_who_are_here_and_a_second_changes_nothing():
    taught, ada, ben, cy, di = in_class(MYSTERY, names=("Ada", "Ben", "Cy", "Di"))
    add_partner(ada, "Al")
    present(taught, [ada, ben, cy])
    assert "when your teacher lays the tables" in ada.page
    press(taught, "lay")
    with pytest.raises(Refusal, match="just been laid"):
        press(taught, "lay")
    assert seats(taught) == [["Ada & Al", "Ben"], ["Cy", "Bot 2"]]
    assert "Table 1 with Ben" in words(ada.page)
    assert "Ben" not in projected(taught, names={})

    assert di.do("take_a_seat") is None
    assert di.do("take_a_seat") is None
    assert seats(taught)[1:] == [["Cy", "Bot 2"], ["Di", "Bot 2"]]  # A bot's seat has secrets.
    sent = "".join(page for phone in (ada, ben, cy, di) for page in (*phone.received, phone.page))
    assert "8.25" not in sent
    assert not any(table in sent for table in taught.classroom.register.tables)


def test_a_latecomer_takes_a_bots_seat_if_it_has_no_secrets():
    taught, ada, ben = in_class({"kind": "game", "game": "ward"})
    present(taught, [ada])
    press(taught, "lay")
    present(taught, [ada, ben])
    assert "No seat yet" not in press(taught, "seat_late")
    assert seats(taught) == [["Ada", "Ben", "Bot 3"]]


def test_a_lessons_cases_are_timed_and_go_to_their_endings_and_back():
    taught, ada, _ = in_class({"kind": "game", "game": "ward", "options": {"acts": 1}})
    assert "min to go" in press(taught, "lay")
    assert "Bring 1 table back" in press(taught, "to_ending")
    assert "Time is up" in ada.page
    assert "Teaser" in press(taught, "back_from_ending")


def test_the_teachers_look_at_a_seat_shows_none_of_its_secrets():
    taught, ada, _ = in_class(MYSTERY)
    press(taught, "lay")
    assert 'id="controls"' in ada.page
    assert 'id="controls"' not in taught.sitting([ada.pupil.id], watching=True).render()


def test_the_lessons_pause_is_its_tables_but_leaves_a_safety_pause_alone():
    taught, ada, _, cy, _ = in_class(MYSTERY, names=("Ada", "Ben", "Cy", "Di"))
    press(taught, "lay")
    assert cy.do("pause", paused=True) is None
    taught.pause(True)
    assert place(taught, ada).table.conditions.paused
    taught.pause(False)
    assert [place(taught, each).table.conditions.paused for each in (ada, cy)] == [False, True]


def test_a_pupil_takes_her_seat_back_from_a_bot():
    taught, ada, ben = in_class(MYSTERY)
    press(taught, "lay")
    press(taught, "bot", number=1, seat=place(taught, ben).seat)
    assert "A bot has been playing for you" in ben.page
    ben.do("take_over")
    assert not any(seat.bot for seat in place(taught, ada).table.seats)


def test_the_rerun_is_of_the_game_that_bots_finished():
    taught, ada, ben = in_class(MYSTERY, RERUN)
    press(taught, "lay")
    assert "✓ The leader" in press(taught, "finish")
    results = [slot_of(taught, each).words for each in (ada, ben)]
    assert sorted("won" in result for result in results) == [False, True]
    assert results[0] in words(taught.step("s1").on_paper(slot_of(taught, ada)))
    assert "cannot be done" in ada.do("again")
    ada.do("lesson_go", step="s2")
    assert "Virus: Ada. Doctor: Ben." in words(ada.page).replace(" .", ".")


def test_the_buttons_that_guess_a_rule_work_within_a_lesson():
    taught, ada, _ = in_class(MYSTERY)
    press(taught, "lay")
    rule = {"first": "black", "second": "red", "effect": "destroy", "colour": "red"}
    assert ada.do("play", type="guess", step=1, **rule) is None
    assert ada.do("play", type="guess", step=0, per_cent="8", **rule) is None


def test_those_who_talk_or_wait_for_their_go_are_not_idle(monkeypatch):
    taught, ada, _ = in_class(MYSTERY)
    press(taught, "lay")
    assert "Your go" in ada.page
    soon = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: soon)
    assert Grid(taught).rows()[0].status == "working"


def test_a_rerun_that_is_already_open_turns_to_her_game_when_that_ends():
    taught, ada, _ = in_class(MYSTERY, RERUN)
    press(taught, "lay")
    taught.hold("s2")
    assert "Virus: Ada" not in words(finished(ada))
    press(taught, "finish")
    assert "Virus: Ada" in words(finished(ada))
    assert taught.step("s2").on_paper(slot_of(taught, ada, "s2")).count("The start") < 2


def test_a_game_stays_on_record_when_the_class_is_seated_for_another():
    taught, ada, _ = in_class(RACE, MYSTERY)
    press(taught, "lay")
    taught.step("s2").for_teacher(taught).act("step_lay", {})
    assert place(taught, ada).table.game.name == "surgeon"
    assert "put away" in Phone(taught.classroom.register.code, "Cy").page


def test_an_unfinished_game_with_secrets_is_closed_once_the_class_leaves_it():
    taught, ada, _ = in_class(MYSTERY, RACE)
    press(taught, "lay")
    taught.step("s2").for_teacher(taught).act("step_lay", {})
    assert "put away" in ada.page
    assert "no seat" in ada.do("watch", watching=True)


def test_a_restored_class_carries_on_at_its_tables():
    taught, ada, _ = in_class(RACE)
    press(taught, "lay")
    taught.pause(True)
    before, pupil = place(taught, ada), ada.pupil.id
    restored = restore_archive(write_archive(taught.classroom, {}), site.classrooms())
    again = ClassLessons(restored).current
    again.pause(False)
    after = again.step("s1").place_of(again.slot([pupil], "s1"))
    assert after.table.id in restored.register.tables
    assert (after.seat, after.table.match.state) == (before.seat, before.table.match.state)
    assert [each.table.conditions.paused for each in (before, after)] == [True, False]


@pytest.mark.parametrize("game", BOARDS)
def test_a_student_alone_gets_a_seat_among_bots(game):
    student = Alone({"kind": "game", "game": game})
    start_alone(student)
    table = student.sitting.step.place_of(student.sitting.slot).table
    assert [seat.name for seat in table.seats if not seat.bot] == ["Player"]
    assert table.waiting.awaited
    assert 'id="controls"' in student.page
    site.tables().delete(table.id)  # As a new Binder launch does.
    assert "Bots take the other seats" in student.page


def test_a_student_alone_reruns_her_own_game():
    student = Alone(MYSTERY, RERUN)
    start_alone(student)
    student.do("finish_alone")
    assert "Game over" in student.page
    assert student.sitting.slot.state == "done"
    student.sitting.go("s2")
    assert "Virus: Player" in words(student.page)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"game": "chess"}, "a game is one of"),
        ({"seats": 3}, "seats 2 to 32, in pairs"),
        ({"options": {"mode": "loud"}}, "options"),
        ({"options": {"rules": "black + -> x"}}, "options"),
        ({"game": "surgeon", "options": {"patients": 0}}, "options"),
    ],
)
def test_a_mistake_is_told(change, told):
    with pytest.raises(Mistakes, match=told):
        plan(MYSTERY | change)


def test_the_editor_keeps_only_the_options_that_were_changed():
    saved = [plan(RACE).steps[0]]
    editor = saved[0].editor(saved.append)
    for rule, value in (("patients", "6"), ("cards", "10")):
        editor.act("house_type", {"rule": rule, "house": {rule: value}})
    editor.act("step_options", {"seats": "3"})
    assert (saved[-1].seats, saved[-1].options) == (3, {"patients": 6})
    assert field(editor.render(), "[name='house.patients']") == "6"
