"""Pupils write up a case, and the teacher prints the class's anthology."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.classroom.archive import download_everything, restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.lessons.plans import plan_named
from tests.lessons.sample import teach
from tests.ward.classes import NAMES, after_a_case, finish
from tests.widgets.phones import Phone, add_partner

SAMPLE = Path(__file__).parents[1] / "formats" / "anthology-v1.json"


def soup(html):
    return BeautifulSoup(html, "html.parser")


def texts(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


def boxes(phone):
    return [box.text.removeprefix("\n") for box in soup(phone.page).select("textarea")]


def write(phone, words, box=0, **instead):
    page = soup(phone.page)
    fields = json.loads(page.select("form[data-keeps]")[box]["data-fields"])
    saved = page.select_one("tg-saved")
    fields |= {"outbox": saved["outbox"], "value": words, "over": [boxes(phone)[box]]}
    return phone.do(saved["action"], **fields | instead)


def press(teacher, label, **more):
    found = soup(teacher.render()).select("[data-action]")
    control = next(each for each in found if label in (each.get("aria-label") or each.text))
    return teacher.act(control["data-action"], json.loads(control["data-fields"]) | more)


def book(classroom):
    teacher = ClassScreen(classroom)
    teacher.act("open_activity", {"name": "anthology"})
    return soup(press(teacher, "Download it to print").data)


def voices(classroom):
    return texts(book(classroom), ".ward-voice")


@pytest.fixture
def writing():
    classroom, teacher = after_a_case()
    teacher.act("open_step", {"step": "finish"})
    press(teacher, "Write-ups and anthology")
    press(teacher, "Let pupils write now")
    return classroom, teacher, lambda name: Phone(classroom.register.code, name)


def test_a_pupil_sees_their_own_part_and_the_teacher_who_has_written(writing):
    classroom, teacher, phone = writing
    ben = phone("Ben")
    part = texts(soup(ben.page), "[aria-label='Your part of the story'] p")
    whole = texts(soup(ben.page), ".ward-story section p")
    assert {paragraph for paragraph in whole if "Dr Ben" in paragraph} <= set(part) < set(whole)
    assert not any(table in ben.page for table in classroom.register.tables)
    write(ben, "<b>Dear</b> diary\n\nWhat a day")
    write(phone("Cy"), "  ")
    behind = texts(soup(teacher.render()), "#not-written")
    assert behind == ["Nothing yet from Ada, Cy, Di, Eve, Flo, Gus, Hal."]
    assert voices(classroom) == ["Dr Ben Ben <b>Dear</b> diary What a day"]


def test_the_book_has_a_cover_contents_and_each_case_in_the_forms_chosen(writing):
    classroom, teacher, _ = writing
    teacher.act("title", {"title": "Bedside Manners"})
    teacher.act("forms", {"forms": "both"})
    printed = book(classroom)
    assert texts(printed, "h1") == ["Bedside Manners"]
    assert texts(printed, ".ward-contents a") == texts(printed, ".ward-script .ward-title")
    assert all(printed.select(link["href"]) for link in printed.select("a"))
    assert len(printed.select(".ward-story")) == 2
    press(teacher, "Leave out Table 1")
    assert texts(book(classroom), ".ward-contents .ward-byline") == ["Eve · Flo · Gus · Hal"]
    press(teacher, "Leave out Table 2")
    with pytest.raises(Refusal, match="nothing to print"):
        book(classroom)


def test_without_names_no_pupil_is_named(writing):
    classroom, teacher, phone = writing
    write(phone("Ben"), "I never trusted dr. cy.")
    press(teacher, "Pupils’ names")
    teacher.act("forms", {"forms": "both"})
    words = set(book(classroom).main.get_text(" ").replace("’", " ").replace(".", " ").split())
    assert words.isdisjoint(NAMES)
    assert voices(classroom) == ["Dr Finch I never trusted Dr Heron."]


def test_an_edit_is_printed_and_loses_nothing_that_the_pupil_writes_meanwhile(writing):
    classroom, teacher, phone = writing
    write(ben := phone("Ben"), "rude")
    press(teacher, "Edit Ben")
    write(ben, "rude, and more")
    press(teacher, "Save", words="Polite")
    assert (voices(classroom), boxes(ben)) == (["Dr Ben Ben Polite"], ["rude, and more"])
    assert "changed theirs since your edit" in teacher.render()
    press(teacher, "Leave out Ben")
    write(ben, "sorry")
    assert voices(classroom) == []
    press(teacher, "Put back Ben")
    press(teacher, "Print theirs instead")
    assert voices(classroom) == ["Dr Ben Ben sorry"]


def test_write_ups_and_the_teachers_work_on_them_last_across_a_restart(
    writing, data_dir, monkeypatch
):
    classroom, teacher, phone = writing
    write(ben := phone("Ben"), "rude")
    write(phone("Flo"), "Dear diary")
    press(teacher, "Edit Ben")
    press(teacher, "Save", words="Polite")
    teacher.act("title", {"title": "Bedside Manners"})
    site.store().close()
    # Nothing is remembered of a folder that has not been opened before.
    monkeypatch.setenv(site.DATA_DIR, str(data_dir.rename(data_dir.with_name("restarted"))))
    reopened = site.classrooms().open(classroom.id)
    assert texts(book(reopened), "h1") == ["Bedside Manners"]
    assert voices(reopened) == ["Dr Ben Ben Polite", "Dr Flo Flo Dear diary"]
    assert boxes(Phone(device=ben.device)) == ["rude"]


def test_a_pair_shares_a_write_up_and_keeps_what_each_had_begun(writing):
    classroom, _, phone = writing
    write(cy := phone("Cy"), "Mine")
    cy.do("leave")
    write(ben := phone("Ben"), "Ours")
    classroom.refresh()
    classroom.pair(ben.pupil.id, classroom.register.pupils[2].id)
    assert boxes(ben) == ["Ours", "Mine"]
    write(ben, "Ours, together")
    add_partner(eve := phone("Eve"), "Flo")
    write(eve, "Both")
    classroom.split_up(eve.pupil.id)
    assert boxes(eve) == ["Both"]
    assert [each.partition(" ")[2] for each in voices(classroom)] == [
        "Ben Ben & Cy Ours, together",
        "Cy Cy Mine",
        "patient Eve & Flo Both",
    ]


def test_words_from_a_device_that_was_offline_replace_nothing_it_did_not_know(writing):
    write(ben := writing[2]("Ben"), "On the laptop")
    write(ben, "On the phone", over=[""])
    assert "4,000" in write(ben, "x" * 4001)
    assert boxes(ben) == ["On the laptop\n\nOn the phone"]


def test_a_pupil_cannot_write_in_another_s_name_or_reach_the_teacher_s_actions(writing):
    classroom, _, phone = writing
    write(ben := phone("Ben"), "Mine")
    box = json.loads(soup(ben.page).select_one("form[data-keeps]")["data-fields"])["step"]
    assert "somebody else" in write(phone("Cy"), "Not mine", step=box)
    assert ben.do("print_anthology")
    assert voices(classroom) == ["Dr Ben Ben Mine"]


def test_write_ups_outlast_a_rename_a_removal_and_a_restore(writing):
    classroom, _, phone = writing
    write(ben := phone("Ben"), "=Mine")
    write(cy := phone("Cy"), "Gone")
    classroom.rename(ben.pupil.id, "Benji")
    classroom.remove(cy.pupil.id)
    data = download_everything(classroom).data
    with zipfile.ZipFile(io.BytesIO(data)) as files:
        rows = list(csv.reader(files.read("anthology/write-ups.csv").decode().splitlines()))
        assert rows[1] == ["Table 1", "Benji", "Dr Benji", "'=Mine", "", "yes"]
        assert b"Gone" in files.read("anthology/anthology.html")
    site.classrooms().delete(classroom)
    assert not site.store().keys("work")
    again = restore(data)
    assert voices(again) == ["Dr Benji Benji =Mine", "Dr Cy Cy Gone"]
    assert boxes(Phone(again.register.code, "Benji")) == ["=Mine"]


def test_one_who_was_away_writes_as_a_visitor_at_any_table(writing):
    classroom, _, phone = writing
    late = phone("Zed")
    chip = soup(late.page).select("[data-action=choose_case]")[0]
    late.do("choose_case", **json.loads(chip["data-fields"]))
    write(late, "I brought grapes")
    assert texts(book(classroom), "#case-1 + .ward-voices .ward-voice") == [
        "A visitor Zed I brought grapes"
    ]


def test_a_lesson_s_write_up_is_its_answer_and_joins_the_anthology():
    classroom = site.classrooms().start("9B")
    phones = [Phone(classroom.register.code, name) for name in NAMES[:4]]
    classroom.refresh()
    site.store().put("presence", classroom.id, [pupil.id for pupil in classroom.register.pupils])
    taught = teach(classroom, plan_named("ward"))
    game, last = taught.plan.steps[-2:]
    game.for_teacher(taught).act("step_lay", {})
    classroom.refresh()
    finish(classroom)
    taught.hold(game.id)
    assert "What they wrote" in texts(soup(ClassScreen(classroom).render()), ".step-tables button")
    taught.hold(last.id)
    doctor = next(phone for phone in phones if "You were <bdi>Dr" in phone.page)
    write(doctor, "A scen")
    write(doctor, "A scene")
    name = doctor.pupil.name
    assert taught.slot([doctor.pupil.id], last.id).draft == "A scene"
    assert voices(classroom) == [f"Dr {name} {name} A scene"]


def test_a_version_1_anthology_opens():
    classroom, _ = after_a_case(NAMES[:4])
    register = classroom.register
    text = SAMPLE.read_text(encoding="utf-8").replace("PUPIL", register.pupils[1].id)
    for key, document in json.loads(text.replace("TABLE", register.tables[0])).items():
        site.store().put("work", f"{classroom.id}/anthology/{key}", document)
    assert texts(book(classroom), "h1, .ward-voice") == ["Bedside Manners", "Dr Ben Ben Dear diary"]
