"""Ward's settings on its pages: chosen, edited, kept, written by a class, and played."""

import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablegames import new_match
from tablegames.engine import AUDIENCE, FACILITATOR, Refusal
from tablegames.ward.settings import SHIPPED, Setting, shipped
from tablegames.ward.settings.parts import CUES, TOPICS
from tablegames_widgets import site
from tablegames_widgets.boards import Scene
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.projecting import ClassProjectorScreen
from tablegames_widgets.lessons.plans.files import read_plan, write_plan
from tablegames_widgets.pages.setup_screen import SetupScreen, first_screen
from tablegames_widgets.ward import BOARD
from tablegames_widgets.ward.settings.page import EditorScreen, ListScreen
from tablegames_widgets.ward.settings.shelf import every_setting, kept_settings
from tablegames_widgets.ward.settings.together.writing import NAME, Writing
from tablegames_widgets.web import Upload
from tests.fuzz.controls import Page
from tests.lessons.embedded import field, plan, words
from tests.widgets.phones import Phone

SAMPLES = json.loads((Path(__file__).parents[1] / "formats/kept-ward-setting-v1.json").read_bytes())
OWN = Setting("Pirates", look="temple", prompts={"causes": ("One biscuit too many",)})
FAIRY = re.compile(r"fairy|castle|magic|curse|once upon|hundred years|wand\b|witch|dragon", re.I)


def press(screen, action, number=0, **changes):
    """With the fields that its page would send."""
    control = [each for each in Page(screen.render()).controls if each.action == action][number]
    return screen.act(action, control.fields() | changes)


def pages_of_a_case(setting):
    """Each kind of step once, and then all that can be printed or downloaded."""
    match = new_match("ward", 4, seed=5, setting=setting, gentle_endings=True, acts=2)
    match.settle(dict.fromkeys(match.setup.seats, "random"))
    names, steps = dict.fromkeys(match.setup.seats, "Ada <b>"), {}
    for position in range(len(match.log) + 1):
        match.position = position
        steps[match.state.step] = position
    for position in sorted(steps.values()):
        match.position = position
        yield BOARD.draw("table", scene := Scene.of(match, AUDIENCE, names))
        yield BOARD.draw("common", scene)
        yield BOARD.draw("facilitator", Scene.of(match, FACILITATOR, names))
        for seat in match.waiting.seats[:1]:
            yield from BOARD.draw_all(("phone", "seat"), Scene.of(match, seat, names))
    files = [export.make(scene) for export in BOARD.exports]
    files += [BOARD.printout(number, {1: scene}) for number in range(len(BOARD.papers))]
    yield from (re.sub("(?s)<style.*?</style>", "", file.data.decode()) for file in files)


@pytest.mark.parametrize("name", [*SHIPPED, "empty"])
def test_the_fairy_castle_is_in_no_setting_but_its_own(name):
    pages = "".join(pages_of_a_case(shipped(name) if name in SHIPPED else Setting("Empty")))
    turrets = 'd="M2 32l10-18' in pages
    assert bool(FAIRY.findall(words(pages))) == turrets == (name == "fairy-tales")


def test_a_setting_s_words_bear_its_language_and_run_its_way():
    prompts = dict.fromkeys(TOPICS, ("سعال غريب!",))
    lines = {cue: "شفاء!" for cue in CUES if cue.startswith(("fates.", "gentle.", "teaser"))}
    pages = pages_of_a_case(Setting("Oasis", language="ar", prompts=prompts, lines=lines))
    soup = BeautifulSoup("".join(p for p in pages if not p.startswith("#")), "html.parser")
    found = soup.find_all(string=re.compile("سعال|شفاء"))
    shown = [text for text in found if text.parent.name != "title"]
    assert len(shown) > 100
    for text in shown:
        assert text.find_parent(lang=True)["lang"] == "ar", text.parent.parent
        assert text.parent.name == "bdi" or text.find_parent(dir=True)["dir"] != "ltr"
    assert {p["dir"] for p in soup.select(".aloud") if p.text.endswith(": شفاء!")} == {"rtl"}


def test_every_line_read_aloud_can_be_in_another_language_with_its_blanks_filled():
    lines = {
        name: " ".join(["مرحبا <i>", *(f"{{{b}}}" for b in cue.blanks)])
        for name, cue in CUES.items()
    }
    pages = "".join(pages_of_a_case(Setting("مستشفى", language="ar", lines=lines)))
    aloud = re.findall(r'(?s)<p class="aloud"(.*?)</p>', pages)
    assert len(aloud) > 15
    for line in aloud:
        assert line.startswith(' dir="rtl"')
        assert '<span lang="ar" dir="rtl">مرحبا &lt;i&gt; <bdi>Ada &lt;b&gt;</bdi>' in line
        assert "{" not in line


def test_set_up_starts_in_the_setting_that_its_address_names(monkeypatch):
    name = kept_settings().add(OWN)
    monkeypatch.setenv("QUERY_STRING", f"setting={name}")
    screen, stale = first_screen("ward", None), first_screen("ward", None)
    assert field(screen.render(), "#setup", "data-address") == f"setting={name}"
    assert press(screen, "start").screen.table.match.view().setting == OWN
    kept_settings().remove(name)
    assert "has been deleted" in stale.render()
    with pytest.raises(Refusal, match="deleted"):
        press(stale, "start", options={"setting": name})


def test_a_lesson_holds_its_own_copy_of_a_teachers_setting():
    name, lesson = kept_settings().add(OWN), plan({"kind": "game", "game": "ward"})
    saved = list(lesson.steps)
    editor = saved[0].editor(saved.append)
    press(editor, "step_options", options={"setting": "myths"})
    assert saved[-1].options == {"setting": "myths"}
    press(editor, "step_options", options={"setting": name})
    assert field(editor.render(), "[type=radio][checked]") == name
    kept_settings().remove(name)
    press(editor, "step_options", seats=4)
    (step,) = read_plan(write_plan(replace(lesson, steps=(saved[-1],)))).steps
    assert step.seats == 4
    assert step.board.game.read_setup({"seats": ["a"], **step.options}).setting == OWN
    press(editor, "step_options", options={"setting": "fairy-tales"})
    assert saved[-1].options == {}
    with pytest.raises(Refusal, match="Our settings are fairy-tales, myths"):
        plan({"kind": "game", "game": "ward", "options": {"setting": "mtyhs"}})


def test_two_tabs_edit_one_copy_and_a_download_uploads_beside_it():
    one = ListScreen().do_copy("myths").screen
    other = EditorScreen(one.name)
    one.do_group("The case")
    one.do_list("causes", "1. Gout\n2. Mumps")
    other.do_title("Rome ")
    one.do_list("causes", "Gout\nMumps\nA ")
    assert "\nGout\nMumps\nA </textarea>" in one.render()
    with pytest.raises(Refusal, match=r"cannot use \{fate\}"):
        other.do_line("teaser", "{fate}")
    rome = kept_settings().named(one.name)
    prompts = shipped("myths").prompts | {"causes": ("Gout", "Mumps", "A")}
    assert rome == replace(shipped("myths"), title="Rome", prompts=prompts)

    file = one.do_download(one.name)
    ListScreen().do_upload(Upload(file.name, file.data))
    one.do_look("clinic")
    ListScreen().do_upload(Upload(file.name, file.data))
    own = [(each.title, each.look) for each in every_setting().values()][len(SHIPPED) :]
    assert own == [("Rome", "clinic"), ("Rome (2)", "temple")]


def test_a_browsers_copy_comes_back_on_set_up_until_it_is_deleted():
    screen, name = SetupScreen(BOARD), "own-0a1b2c3d"
    held = {"held": {name: SAMPLES["kept"]["changed"]}}
    assert screen.act("ward_settings_compare", held).value["wanted"] == [name]
    screen.act("ward_settings_restore", {"name": name, "text": json.dumps(SAMPLES["kept"])})
    assert every_setting()[name].line("teaser") == "Ahoy, {patient}."
    assert "Pirates" in screen.render()
    ListScreen().do_delete(name)
    assert screen.act("ward_settings_compare", held).value["deleted"] == [name]


def test_a_classs_version_1_lines_open():
    classroom = site.classrooms().start("9B")
    for key, document in SAMPLES["work"].items():
        site.store().put("work", f"{classroom.id}/{NAME}/{key}", document)
    expected = Setting("9B’s ship", look="starship", prompts={"causes": ("Moon dust",)})
    assert Writing(classroom).setting() == expected


@pytest.fixture
def writing_class():
    classroom = site.classrooms().start("9B")
    teacher = ClassScreen(classroom)
    teacher.do_start_activity(NAME)
    teacher.act("ask", {"topic": "causes"})
    return teacher, *(Phone(classroom.register.code, name) for name in ("Ada", "Ben", "Cy"))


def test_a_class_sees_and_plays_only_the_lines_that_were_approved(writing_class):
    teacher, ada, ben, cy = writing_class
    wall = ClassProjectorScreen(teacher.classroom)
    for line in ("Moon dsut", "Rude", "Unread"):
        assert ada.do("send", topic="causes", words=line) is None
    assert ada.do("approve", pupil=ada.pupil.id, offer="", topic="causes", words="Rude")
    assert "Moon" not in wall.render()
    press(teacher, "approve", words="Moon dust")
    press(teacher, "judge")
    assert "Moon dust" in wall.render()
    assert re.search("Unread … Waiting.*Rude Not this time.*Moon dust ✓", words(ada.page))

    teacher.act("borrow", {"start": "starship"})
    teacher.act("play", {})
    press(teacher, "start")
    (table,) = teacher.classroom.tables().values()
    setting = table.match.view().setting
    assert (setting.look, setting.ideas("causes")) == ("starship", ("Moon dust",))
    assert setting.ideas("treatments") == shipped("starship").ideas("treatments")
    assert not re.search("Rude|Unread|dsut", "".join([*ben.received, cy.page, wall.render()]))


def test_one_pupil_cannot_bury_the_others_lines(writing_class):
    _, ada, ben, _ = writing_class
    refusals = [ada.do("send", topic="causes", words=line) for line in ("a", "A", " • ", *"bcd")]
    assert [bool(each) for each in refusals] == [False, True, True, False, False, True]
    assert ben.do("send", topic="causes", words="d") is None


def test_keeping_again_never_undoes_the_teachers_own_edits(writing_class):
    teacher, ada, _, _ = writing_class
    writing, names = Writing(teacher.classroom), []
    for line in ("One", "Two", "Three"):
        ada.do("send", topic="causes", words=line)
        press(teacher, "approve")
        names.append(writing.keep())
        if line == "Two":
            EditorScreen(names[0]).do_about("Mine")
    assert names[0] == names[1] != names[2]
    assert kept_settings().named(names[0]).about == "Mine"
    assert kept_settings().named(names[2]).ideas("causes") == ("One", "Two", "Three")
