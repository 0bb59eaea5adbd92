"""A lab handed out to a class, through the pages of its teacher, its pupils and its projector."""

import csv
import io
import json
import re
import time
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablegames.classroom.archive import MANIFEST
from tablegames.engine import Refusal
from tablegames.leader import Rules
from tablegames_widgets import site
from tablegames_widgets.classroom.archive import download_everything, restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.projecting import ClassProjectorScreen
from tablegames_widgets.labs import Bench, logbook
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.labs.activity.prepare_screen import PrepareScreen
from tablegames_widgets.labs.workers import Job, Workers
from tablegames_widgets.pages.home_screen import HomeScreen
from tablegames_widgets.registry import LABS
from tablegames_widgets.web.visit import Follower, Visit
from tests.classroom.test_archive import files_of, zipped
from tests.labs.classes import DUEL, duel, hand_out, settled
from tests.test_formats import stored
from tests.widgets.phones import Phone, add_partner

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture
def classroom():
    classroom = site.classrooms().start("Year 9")
    hand_out(classroom, duel(), "Make it\nfair")
    return classroom


@pytest.fixture
def teacher(classroom):
    return ClassScreen(classroom)


def join(classroom, name):
    return Phone(classroom.register.code, name)


def tries(phone, per_cent):
    """A new try, with this chance that the antibody dies."""
    phone.do("start_again")
    assert phone.do("write", text=DUEL.replace("10%", f"{per_cent}%")) is None
    settled(lambda: "of 1,000 runs" in teachers_tile(phone))
    return phone


def teachers_tile(phone):
    phone.visit.redraw()
    classroom, pupil = phone.visit.screen.found
    key = re.escape(classroom.party_of(pupil.id).key)
    tile = re.search(rf'id="desk-{key}".*?</div>\s*</li>', ClassScreen(classroom).render(), re.S)
    return tile[0] if tile else ""


def spreadsheet(classroom):
    text = files_of(classroom)["handout/handout-results.csv"].decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def made(classroom, *columns):
    """The chance that each try but the starts changed to, after these columns."""
    rows = [row for row in spreadsheet(classroom) if row["changes"] != "nothing"]
    return [(*(row[c] for c in columns), row["changes"].split()[-1]) for row in rows]


def projected(classroom):
    return ClassProjectorScreen(classroom).render()


@pytest.mark.parametrize("lab", LABS)
def test_two_presses_from_home_put_any_lab_on_a_device_with_no_way_to_the_token(lab):
    HomeScreen().act("start_lab", {"lab": lab})
    (classroom,) = site.classrooms().all()
    phone, teacher = join(classroom, "Ada"), ClassScreen(classroom)
    assert "getting a lab ready" in phone.page
    assert "Hand it out" in teacher.render()
    assert "is on the pupils’ devices" not in teacher.render()
    teacher.act("hand_out", {"question": "Why <so>?"})
    assert "is on the pupils’ devices" in teacher.render()
    settled(lambda: "Hand in" in phone.page)
    for page in (phone.page, projected(classroom)):
        assert "Why &lt;so&gt;?" in page
        assert not re.search(r'href="/(?!tablegames/rules/)', page)
    assert classroom.id not in "".join(phone.received)
    assert classroom.register.code in projected(classroom)


def test_results_agree_with_the_exact_odds(classroom):
    tries(join(classroom, "Ada"), 30).do("hand_in", note="=Even now")
    start, row = spreadsheet(classroom)
    assert float(row["95% low"]) < 1 / 2 < float(row["95% high"])
    assert (row["question"], row["note"]) == ("Make it fair", "'=Even now")
    assert row["changes"] == "black + red: destroy red 10% → 30%"
    assert f"{float(row['value']):.0%}" in row["result"]
    assert (start["changes"], start["handed in"]) == ("nothing", "")


def test_the_teacher_sees_who_has_not_started_and_each_ones_tries(classroom, teacher):
    classroom.enrol(["Cy"])
    ada, _ = tries(join(classroom, "Ada"), 37), join(classroom, "Ben")
    idle = re.search(r'id="not-started".*?</p>', teacher.render(), re.S)[0]
    assert re.findall("<bdi>(.*?)</bdi>", idle) == ["Ben", "Cy"]
    assert "1 try" in teachers_tile(ada)
    tries(ada, 41)
    assert "37%" not in teachers_tile(ada)
    teacher.act("open_tries", {"desk": ada.pupil.id})
    assert "10% → 37%" in teacher.render()


def test_a_device_is_held_to_its_own_work_and_to_the_free_controls(classroom):
    hand_out(classroom, duel(), free={"rules"})
    ada, ben = join(classroom, "Ada"), join(classroom, "Ben")
    tries(ada, 37.25).do("hand_in", note="Ada's finding")
    assert "fixed" in ben.do("set", stimulation=3)
    for action in ("hand_out", "hide", "put_up", "results", "add_file", "open_tries"):
        assert "cannot be done" in ben.do(action)
    assert not re.search(r"37\.25|finding|Ada\b", ben.page)


def test_a_note_is_projected_only_once_chosen_and_only_that_note(classroom, teacher):
    ada = tries(join(classroom, "Ada"), 30)
    ada.do("hand_in", note="Fair enough")
    for action, fields in (("view", {"view": "chart"}), ("put_up", {"desk": ada.pupil.id})):
        teacher.act(action, fields)
        assert "Ada" in projected(classroom)
        assert "Fair enough" not in projected(classroom)
    teacher.act("open_tries", {"desk": ada.pupil.id})
    at = float(re.search(r"note_at&#34;: ([\d.]+)", teacher.render())[1])
    teacher.act("put_up", {"desk": ada.pupil.id, "note_at": at})
    assert "Fair enough" in projected(classroom)
    ada.do("hand_in", note="Something rude")
    assert "rude" not in projected(classroom)


def test_without_names_no_view_has_one_and_the_teacher_knows_who_is_which(classroom, teacher):
    ada = tries(join(classroom, "Adaeze"), 30)
    teacher.act("names", {"names": False})
    alias = re.search(r"as (\w+)</small>", teacher.render())[1]
    tries(join(classroom, "Benedict"), 40)
    views = [("view", {"view": view}) for view in ("wall", "chart")]
    for action, fields in (*views, ("put_up", {"desk": ada.pupil.id})):
        teacher.act(action, fields)
        assert alias in projected(classroom)
        assert not re.search("Adaeze|Benedict", projected(classroom))


def test_hidden_work_stays_off_the_projector_after_a_change_of_partner(classroom, teacher):
    ada = tries(join(classroom, "Adaeze"), 30)
    teacher.act("hide", {"desk": ada.pupil.id, "hidden": True})
    add_partner(ada, "Ben")
    tries(ada, 40)
    for view in ("wall", "chart"):
        teacher.act("view", {"view": view})
        assert "Adaeze" not in projected(classroom)


def test_a_pair_has_both_histories_and_each_keeps_only_their_own_and_the_shared(classroom):
    ada, ben = tries(join(classroom, "Ada"), 21.5), tries(join(classroom, "Ben"), 32.5)
    ben_id = ben.pupil.id
    ben.do("leave")
    add_partner(ada, "Ben")
    ada.do("tries")
    assert {"21.5%", "32.5%"} <= set(re.findall(r"[\d.]+%", ada.page))
    tries(ada, 43.5).do("hand_in", note="Ours")
    classroom.split_up(ben_id)
    for phone, others in ((ada, "32.5%"), (join(classroom, "Ben"), "21.5%")):
        assert "43.5%" in phone.page
        phone.do("tries")
        assert "Ours" in phone.page
        assert others not in phone.page
    assert made(classroom, "name", "with", "note") == [
        ("Ada", "", "", "21.5%"),
        ("Ada", "Ben", "Ours", "43.5%"),
        ("Ben", "", "", "32.5%"),
        ("Ben", "Ada", "Ours", "43.5%"),
    ]
    assert ClassScreen(classroom).render().count('id="desk-') == 2


def test_a_pair_with_too_many_tries_keeps_the_present_one_and_the_one_handed_in(
    classroom, monkeypatch
):
    monkeypatch.setattr(logbook, "MAX_TRIES", 5)
    ada = tries(join(classroom, "Ada"), 11.5)
    ada.do("hand_in", note="Mine")
    for _ in range(9):
        ada.do("new_luck")
    ada.do("go_back", number=2)
    add_partner(ada, "Ben")
    assert "11.5%" in ada.page
    assert "Mine" in ada.page
    assert ada.do("set", stimulation=1) is None
    assert ("Ben", "Mine", "11.5%") in made(classroom, "name", "note")


def dishes(projector):
    """Each one's id, and how many meetings its film has."""
    page = BeautifulSoup(projector.render(), "html.parser")
    return {each["id"]: each["ending"].split()[1] for each in page.select("tg-dish")}


def with_cards(classroom, most):
    phones = [join(classroom, f"Pupil {cards}") for cards in range(1, most + 1)]
    for cards, phone in enumerate(phones, 1):
        phone.do("set", stimulation=cards)
        settled(lambda phone=phone: re.search("of 1,000 runs.*→", teachers_tile(phone), re.S))
    return [phone.pupil.id for phone in phones]


def test_up_to_four_dishes_play_side_by_side_and_begin_together(classroom, teacher):
    projector, earlier = ClassProjectorScreen(classroom), set()
    *four, fifth = with_cards(classroom, 5)
    for count, desk in enumerate(four, 1):
        teacher.act("put_up", {"desk": desk, "beside": True})
        now = dishes(projector)
        assert list(now.values()) == ["1,000", "2,000", "4,000", "8,000"][:count]
        assert earlier.isdisjoint(now)
        earlier = set(now)
    teacher.act("put_up", {"desk": fifth, "beside": True})
    assert (dishes(projector), projector.render().count("dish-still")) == ({}, 5)


@pytest.mark.parametrize("view", ["wall", "chart"])
def test_a_projected_figure_says_so_while_its_runs_are_unfinished(classroom, teacher, view):
    (desk,) = with_cards(classroom, 1)
    teacher.act("view", {"view": view})
    assert "≈" not in projected(classroom)
    book = Handouts(classroom, LABS).desks(1).logbook(desk)
    book.rewrite(replace(book.current, progress=0.25))
    assert re.search(r"≈\d+%", projected(classroom))


def test_one_pupils_dish_is_never_projected_under_anothers_name(classroom, teacher, monkeypatch):
    projector = ClassProjectorScreen(classroom)
    first, second = with_cards(classroom, 2)
    teacher.act("put_up", {"desk": first})
    assert list(dishes(projector).values()) == ["1,000"]
    monkeypatch.setattr(Workers, "job", lambda _, kind, settings: Job(kind, settings))
    monkeypatch.setattr(Workers, "ask", lambda *_: None)  # It is forgotten, and they are busy.
    teacher.act("put_up", {"desk": second})
    assert dishes(projector) == {}


@pytest.mark.parametrize("lab", LABS.values(), ids=LABS)
def test_the_teachers_page_keeps_none_of_a_labs_actions_for_itself(lab):
    screen = lab.screen(Bench(lab, lab.briefs()[0]))
    around = {*dir(ClassScreen), *dir(PrepareScreen)}
    assert not [name for name in dir(screen) if name.startswith("do_") and name in around]


def test_work_outlasts_a_rename_a_removal_a_new_handout_and_a_restore(classroom, teacher):
    ada, ben = tries(join(classroom, "Ada"), 30), tries(join(classroom, "Ben"), 40)
    classroom.rename(ada.pupil.id, "Adaeze")
    classroom.remove(ben.pupil.id)
    hand_out(classroom, duel(stimulation=12))
    assert "30%" not in teachers_tile(ada)
    restored = restore(download_everything(classroom).data)
    assert made(restored, "handout", "name") == [("1", "Adaeze", "30%"), ("1", "Ben", "40%")]
    teacher = ClassScreen(restored)
    teacher.act("open_handout", {"number": 1})
    teacher.act("put_on_devices", {})
    assert "10% → 30%" in teachers_tile(join(restored, "Adaeze"))


def test_a_second_file_from_one_pupil_is_one_more_try(classroom, teacher):
    file = teacher.act("start_file", {})
    assert Rules.read(file.data) == Rules.parse(DUEL)
    tries(join(classroom, "Ada"), 20)
    uploads = (("Ben.txt", "", b"30%"), ("ben (1).txt", "", b"50%"), ("rules.txt", "ada", b"60%"))
    for name, whose, chance in uploads:
        upload = {"name": name, "data": file.data.replace(b"10%", chance)}
        teacher.act("add_file", {"file": upload, "whose": whose})
    settled(lambda: teacher.render().count("of 1,000 runs") == 2)
    assert teacher.render().count('id="desk-') == 2
    assert made(classroom, "name") == [
        ("Ada", "20%"),
        ("Ada", "60%"),
        ("Ben", "30%"),
        ("Ben", "50%"),
    ]
    with pytest.raises(Refusal, match="no rules"):
        teacher.act("add_file", {"file": {"name": "Cy.txt", "data": b""}})


def test_a_crowd_at_its_sliders_redraws_the_wall_seldom_and_other_devices_never(classroom, teacher):
    phones, idle = [join(classroom, f"Kid {n}") for n in range(10)], join(classroom, "Idle")
    settled(lambda: "Working it out" not in idle.page)
    site.store().put("presence", classroom.id, [phone.pupil.id for phone in phones])
    follower, walls, began = Follower(), [], time.monotonic()
    visit = Visit(teacher, walls.append, follower)
    visit.redraw()
    before = site.store().revision
    for cards in (1, 2, 3):
        for phone in phones:
            assert phone.do("set", stimulation=cards) is None
            follower.catch_up()
    assert 2 <= len(walls) <= 3 + time.monotonic() - began
    assert not idle.visit.screen.topics & site.store().changes_since(before).keys()


def test_a_start_with_a_mistake_or_nothing_free_is_not_handed_out(classroom, teacher):
    teacher.act("prepare", {})
    with pytest.raises(Refusal, match="at least one"):
        teacher.act("hand_out", {"free": []})
    teacher.act("write", {"text": "black + pink -> destroy black 5%"})
    with pytest.raises(Refusal, match="mistake on line 1"):
        ClassScreen(classroom).act("hand_out", {})


@pytest.mark.parametrize("spoilt", ["index", "showing", "1/handout", "1/desks"])
def test_a_class_whose_handout_cannot_be_read_can_still_be_run_and_downloaded(classroom, spoilt):
    site.store().put("work", f"{classroom.id}/handout/{spoilt}", 7)
    assert "Stop the activity" in ClassScreen(classroom).render()
    assert json.loads(files_of(classroom)[MANIFEST])["work"][f"handout/{spoilt}"] == 7


def from_a_download(_data_dir):
    return restore(zipped({MANIFEST: (FORMATS / "class-v1-handouts.json").read_bytes()}))


def from_a_store(data_dir):
    stored(data_dir, "store-v1-handouts.sql")
    return site.classrooms().all()[0]


@pytest.mark.parametrize("opened", [from_a_download, from_a_store])
def test_handouts_of_version_1_open_whole(opened, data_dir):
    classroom = opened(data_dir)
    classroom.change(showing="activity")
    assert "Ada</bdi> · The virus ends ahead in 77%" in projected(classroom)
    rows = [row for row in spreadsheet(classroom) if row["changes"] != "nothing"]
    given = [(r["handout"], r["name"], r["value"]) for r in rows if r["handed in"]]
    # The figures of the spreadsheet that version 1 wrote.
    assert given == [
        ("1", "Ada", "0.509"),
        ("2", "Ada", "0.771"),
        ("2", "Ben", "0.884"),
        ("2", "Eve", "0.737"),
    ]
    assert [chance for name, chance in made(classroom, "name") if name in ("Ada", "Cy")] == [
        *("30%", "40%", "50%", "55%", "20%")
    ]
    ClassScreen(classroom).act("view", {"view": "chart"})
    assert re.findall("<bdi>(.*?)</bdi> ✓", projected(classroom)) == ["Ada", "Eve"]
    ada = join(classroom, "Ada")
    assert "Help the virus" in ada.page
    assert "10% → 55%" in teachers_tile(ada)
    assert "fixed" in ada.do("set", stimulation=0)


def test_an_entry_edited_to_hold_absurdly_many_runs_is_left_out():
    manifest = json.loads((FORMATS / "class-v1-handouts.json").read_bytes())
    manifest["work"]["handout/2/entry/file2"]["trial"]["virus_wins"]["runs"] = 10**400
    classroom = restore(zipped({MANIFEST: json.dumps(manifest)}))
    assert {row["name"] for row in spreadsheet(classroom)} == {"Ada", "Ben", "Cy"}
