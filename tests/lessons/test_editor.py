"""The list of lessons and the editor, spoken to as their page does."""

import html
import json
import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.lessons.editor import shelf
from tablegames_widgets.lessons.editor.page import first_screen
from tablegames_widgets.lessons.editor.shelf_screen import ShelfScreen
from tablegames_widgets.lessons.plans import all_plans, plan_named, read_plan, shipped, write_plan
from tablegames_widgets.lessons.plans.own import own_lesson, own_lessons
from tablegames_widgets.lessons.steps import KINDS
from tablegames_widgets.lessons.taught import ClassLessons
from tablegames_widgets.server.notebooks import originals
from tablegames_widgets.web import Show, Upload

FILE = b"""format = "tablegames-lesson"
version = 1
title = "Dice"
subject = "Dicing"

[[step]]
id = "guess"
kind = "choose"
title = "Which is likelier?"
predict = true
choices = [{ text = "Seven", right = true }, { text = "Twelve" }]

[[step]]
id = "ways"
kind = "number"
title = "How many ways?"
answer = 6
wrong = [{ answer = 3, hint = "Order matters." }, { answer = 7 }]

[[step]]
id = "why"
kind = "write"
title = "Why?"
reveals = "guess"
"""
PLAN = read_plan(FILE)


class Tab:
    """It sends what was on the page when it last looked, as a browser would."""

    def __init__(self, **address):
        self.screen = first_screen(address.get)
        self.look()

    def look(self):
        self.page = str(self.screen.render())
        return html.unescape(self.page)

    def do(self, action, **fields):
        reply = self.screen.act(action, fields)
        if isinstance(reply, Show):
            self.screen = reply.screen
        self.look()
        return reply

    def sent_by(self, field):
        found = re.search(rf'id="edit-{field}"[^>]*data-fields="([^"]*)"', self.page)
        return json.loads(html.unescape(found[1]))

    def type(self, field, value):
        self.do("edit_field", value=value, **self.sent_by(field))

    def problem(self, field):
        found = re.search(rf'id="why-{field}">.*?</strong> (.*?)</p>', self.look(), re.DOTALL)
        return found and found[1]


def uploading(data):
    tab = Tab()
    tab.do("upload", file=Upload("dice.toml", data))
    return tab


@pytest.fixture
def name():
    return shelf.add(PLAN)


def test_the_list_filters_by_subject_and_offers_each_notebook_that_there_is(name):
    tab = Tab()
    assert re.findall(r'<article[^>]*id="lesson-([\w-]+)"', tab.page) == [name, *shipped()]
    notebooks = {path.stem for path in (originals() / "lessons").glob("*.ipynb")}
    assert set(re.findall(r"edit/lessons/([\w-]+)", tab.page)) == notebooks & shipped().keys()
    tab.do("filter", subject="Dicing")
    assert re.findall(r'<article[^>]*id="lesson-([\w-]+)"', tab.page) == [name]


def test_the_list_filters_by_minutes_and_says_when_nothing_fits(name):
    tab = Tab()
    tab.do("fit", minutes=PLAN.minutes)
    assert f'id="lesson-{name}"' in tab.page
    tab.do("filter", subject="Dicing")
    tab.do("fit", minutes=PLAN.minutes - 1)
    assert "<article" not in tab.page
    assert f"The shortest takes {PLAN.minutes} minute" in tab.page


def test_the_lists_address_brings_back_her_subject_and_minutes():
    page = first_screen({"subject": "English and drama", "minutes": "45"}.get).render()
    assert 'data-address="subject=English+and+drama&amp;minutes=45"' in page
    assert 'id="lesson-ward"' in page
    assert 'id="lesson-chaos"' not in page
    assert 'data-address=""' in first_screen({"subject": "Latin", "minutes": "x"}.get).render()


@pytest.mark.slow
def test_every_step_of_ours_opens_in_the_editor_and_a_copy_leaves_ours_alone():
    for original, plan in shipped().items():
        tab = Tab()
        tab.do("copy", name=original)
        for step in plan.steps:
            tab.do("edit_open", step=step.id)
            assert f'id="step-{step.id}"' in tab.page
        tab.type(f"{step.id}-title", "Mine")
        assert plan_named(tab.screen.name).steps[-1].title == "Mine"
        assert plan_named(original).steps[-1].title != "Mine"


@pytest.mark.parametrize("kind", KINDS)
def test_a_step_of_any_kind_is_added_after_the_open_one_and_survives_its_file(name, kind):
    tab = Tab(edit=name, step="guess")
    tab.do("edit_add", kind=kind)
    step = plan_named(name).steps[1]
    tab.type(f"{step.id}-text", "<blink> and **bold**")
    assert "<strong>bold</strong>" in tab.page
    assert "<blink>" not in tab.page
    again = read_plan(tab.do("shelf_download", name=name).data)
    assert [each.kind for each in again.steps] == ["choose", kind, "number", "write"]
    assert again == plan_named(name)


def test_a_number_is_read_as_typed_and_stays_as_typed(name):
    tab = Tab(edit=name, step="ways")
    tab.type("ways-answer", "16,000")
    assert plan_named(name).step("ways").answer == 16000
    assert 'value="16,000"' in tab.page
    tab.type("ways-answer", "")
    assert plan_named(name).step("ways").answer is None


@pytest.mark.parametrize(
    ("field", "typed", "problem"),
    [
        ("ways-title", " ", "Some words are needed."),
        ("ways-title", "x" * 201, "Text can be at most 200 characters long."),
        ("ways-minutes", "soon", "A number is needed."),
        ("ways-answer", "3", "In “Likely wrong answers”, number 1, this would count as the right"),
        ("ways-check", "os.system", "check"),
    ],
)
def test_a_refused_field_keeps_her_words_says_why_and_holds_up_no_other(
    name, field, typed, problem
):
    tab = Tab(edit=name, step="ways")
    tab.type(field, typed)
    tab.type("ways-unit", "ways")
    assert problem in tab.problem(field)
    assert f'value="{typed}"' in tab.page
    assert "1 field not saved" in tab.page
    assert plan_named(name).step("ways") == replace(PLAN.step("ways"), unit="ways")


def test_two_choices_can_change_places_though_neither_change_is_allowed_alone(name):
    tab = Tab(edit=name, step="guess")
    tab.type("guess-choices-0-text", "Twelve")
    assert tab.problem("guess-choices-0-text")
    tab.type("guess-choices-1-text", "Seven")
    assert plan_named(name).step("guess").hands == ["Twelve", "Seven"]
    assert "not saved" not in tab.page


def test_rows_come_and_go_and_what_waited_for_one_to_go_is_saved(name):
    tab, rows = Tab(edit=name, step="ways"), {"step": "ways", "name": "wrong"}
    tab.do("edit_add_row", place=rows)
    tab.type("ways-wrong-2-answer", "many")
    tab.type("ways-answer", "7")
    was = tab.sent_by("ways-wrong-1-answer")["was"]
    tab.do("edit_remove_row", place=rows, row=1, was=was)
    step = plan_named(name).step("ways")
    assert (step.answer, len(step.wrong)) == (7, 2)
    assert tab.problem("ways-wrong-1-answer") == "A number is needed."
    with pytest.raises(Refusal, match="just changed"):
        tab.do("edit_remove_row", place=rows, row=1, was=was)


def test_two_tabs_keep_each_others_work_and_ask_when_they_meet_in_one_field(name):
    one, other = Tab(edit=name, step="why"), Tab(edit=name, step="why")
    title = other.sent_by("why-title")
    one.type("why-title", "First")
    other.type("why-notes", "Mine")
    other.do("edit_field", value="Second", **title)
    other.type("why-title", "Second thoughts")
    step = plan_named(name).step("why")
    assert (step.title, step.notes) == ("First", "Mine")
    assert other.problem("why-title") == "Another tab has changed this."
    other.do("edit_insist", place=title["place"])
    assert 'value="Second thoughts"' in one.look()


def test_typing_that_outruns_the_page_is_no_clash(name):
    tab = Tab(edit=name, step="why")
    drawn = tab.sent_by("why-title")
    for value in ("A", "Ab", "Abc"):
        tab.do("edit_field", value=value, **drawn)
    assert plan_named(name).step("why").title == "Abc"


def test_removed_steps_come_back_to_their_places_with_their_reveal(name):
    tab = Tab(edit=name)
    for step in ("guess", "ways"):
        tab.do("edit_remove", step=step)
    with pytest.raises(Refusal, match="at least one step"):
        tab.do("edit_remove", step="why")
    assert plan_named(name).steps == (replace(PLAN.step("why"), reveals=""),)
    for step in ("ways", "guess", "guess"):
        Tab(edit=name).do("edit_put_back", step=step)
    assert plan_named(name) == PLAN


def test_steps_move_but_never_a_reveal_before_its_prediction(name):
    tab = Tab(edit=name, step="guess")
    tab.do("edit_move", step="why", by=-1)
    with pytest.raises(Refusal, match=r"“Why\?” reveals the prediction"):
        tab.do("edit_move", step="why", by=-1)
    assert plan_named(name).ids == ["guess", "why", "ways"]
    tab.type("guess-predict", False)
    assert "Step 2 reveals this prediction" in tab.problem("guess-predict")


def test_an_edit_reaches_a_class_when_she_says_and_marks_its_answers_again(name):
    classroom = site.classrooms().start("9B")
    taught = ClassLessons(classroom).start(PLAN)
    taught.keeping.put("source", name)
    slot = taught.slot(("ada",), "ways")
    slot.send("5")
    tab = Tab(teaching=classroom.id)
    tab.do("edit_open", step="ways")
    tab.type("ways-answer", "5")
    assert "Update <bdi>9B" in tab.page
    assert (taught.plan, slot.score) == (PLAN, 0)
    tab.do("edit_update_class", class_id=classroom.id)
    assert (slot.words, slot.score) == ("5", 1)
    assert "has this version" in tab.page


def test_a_class_lesson_that_is_not_hers_is_copied_once():
    classroom = site.classrooms().start("9B")
    ClassLessons(classroom).start(PLAN)
    assert Tab(teaching=classroom.id).screen.name == Tab(teaching=classroom.id).screen.name
    assert [lesson.plan.title for lesson in own_lessons().values()] == ["Dice (my copy)"]


def test_a_second_upload_neither_doubles_a_lesson_nor_overwrites_newer_work():
    uploading(FILE)
    assert "already" in uploading(FILE).page
    (name,) = own_lessons()
    Tab(edit=name, step="why").type("why-title", "Newer")
    uploading(FILE), uploading(FILE)
    assert [lesson.plan.title for lesson in own_lessons().values()] == ["Dice (2)", "Dice"]
    assert plan_named(name).step("why").title == "Newer"


def test_a_mistake_is_quoted_at_its_line_and_the_mending_is_kept():
    faulty = FILE.replace(b"answer = 6", b"anser = 6").replace(b'"write"', b'"python"')
    tab = uploading(faulty.replace(b"\n", b"\r\n"))
    assert re.findall(r'<code><bdi>(.*?)</bdi>.*?data-line="(\d+)"', tab.look(), re.DOTALL) == [
        ("anser = 6", "17"),
        ('kind = "python"', "22"),
    ]
    with pytest.raises(Refusal, match="Line 17"):
        tab.do("add")
    tab.do("type", text=FILE.decode())
    assert "Carry on mending" in Tab().page
    again = uploading(faulty.replace(b"\n", b"\r\n"))
    again.do("add")
    assert [lesson.plan for lesson in own_lessons().values()] == [PLAN]
    assert "Carry on mending" not in again.page


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7\x00\xff", b"x" * 2_000_001], ids=len)
def test_what_is_no_lesson_is_refused_and_leaves_nothing(data):
    with pytest.raises(Refusal, match="lesson"):
        uploading(data)
    assert "mending" not in Tab().page


def test_a_new_server_takes_the_browsers_lessons_but_none_that_is_older_or_deleted(
    name, monkeypatch, tmp_path
):
    Tab(edit=name).do("edit_remove", step="ways")
    browser = ShelfScreen()
    before, copy = own_lesson(name), browser.do_shelf_compare({}).value["newer"][name]
    held = {name: copy["changed"]}
    monkeypatch.setenv("TABLEGAMES_DATA_DIR", str(tmp_path / "next launch"))
    assert browser.do_shelf_compare(held).value == {"newer": {}, "deleted": [], "wanted": [name]}
    browser.do_shelf_restore(name, copy["text"])
    assert own_lesson(name) == before
    Tab(edit=name).type("-title", "Newer")
    browser.do_shelf_restore(name, copy["text"])
    assert plan_named(name).title == "Newer"
    Tab().do("delete", name=name)
    assert browser.do_shelf_compare(held).value == {"newer": {}, "deleted": [name], "wanted": []}
    assert "deleted" in Tab(edit=name).page


def test_a_version_1_lesson_opens_from_the_store_or_a_browser_beside_one_that_cannot():
    sample = Path(__file__).parents[1] / "formats" / "own-lesson-v1.json"
    ShelfScreen().do_shelf_restore("own-0123456789ab", sample.read_text(encoding="utf-8"))
    site.store().put("lesson", "own-later", msgspec.Raw(b'{"version": 2}'))
    assert all_plans().keys() - shipped().keys() == {"own-0123456789ab"}
    Tab(edit="own-0123456789ab").do("edit_put_back", step="guess")
    assert write_plan(plan_named("own-0123456789ab")) == write_plan(PLAN)


def test_a_labs_own_controls_set_its_start_and_leave_what_was_typed_meanwhile(name):
    tab = Tab(edit=name, step="why")
    tab.do("edit_add", kind="lab")
    tab.do("step_lab", lab="living")
    lab = plan_named(name).ids[-1]
    Tab(edit=name, step=lab).type(f"{lab}-title", "From another tab")
    tab.do("set", stimulation=7)
    step = plan_named(name).step(lab)
    assert (step.title, step.brief.start.stimulation) == ("From another tab", 7)
    tab.do("edit_turn", setting_up=False)
    assert "64,000" in tab.page


def test_lines_that_a_file_wrapped_are_joined_but_lists_and_paragraphs_are_not():
    long = "word " * 16 + "end"
    step = replace(PLAN.steps[0], text=f"{long}\n**more**\n\n{long}\n- one\n- two\n")
    tab = Tab(edit=shelf.add(replace(PLAN, steps=(step,))), step=step.id)
    assert f"{long} **more**\n\n{long}\n- one\n- two</textarea>" in tab.page
