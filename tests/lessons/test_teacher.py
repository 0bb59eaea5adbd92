"""The teacher's page for a lesson: starting it, the grid, the pace, marking and carrying on."""

import csv
import io
import json
import time

import pytest
from bs4 import BeautifulSoup

from tablegames_widgets import site
from tablegames_widgets.classroom import class_screen, lessons_step
from tablegames_widgets.classroom.archive import download_everything, restore
from tablegames_widgets.classroom.class_screen import ClassScreen, first_screen
from tablegames_widgets.lessons.plans import read_plan, shipped
from tablegames_widgets.lessons.projector import Projection, present
from tablegames_widgets.lessons.taught import ClassLessons
from tablegames_widgets.pages.home_screen import HomeScreen
from tablegames_widgets.web.visit import Follower, Visit
from tests.classroom.test_archive import files_of
from tests.lessons.sample import PLAN, teach
from tests.widgets.phones import Phone, add_partner


class Page:
    """It presses only what it has been shown, and is redrawn only by what it follows."""

    def __init__(self, screen):
        self.sent, self.follower = [], Follower()
        self.visit = Visit(screen, self.sent.append, self.follower)
        self.visit.redraw()

    def find(self, selector):
        self.follower.catch_up()
        return BeautifulSoup(self.sent[-1], "html.parser").select(selector)

    def words(self, selector):
        return [" ".join(each.get_text(" ").split()) for each in self.find(selector)]

    def control(self, label, within=""):
        for button in self.find(f"{within} button"):
            if label in (button.get("aria-label"), " ".join(button.get_text(" ").split())):
                control = button if button.has_attr("data-action") else button.find_parent("form")
                return control["data-action"], json.loads(control["data-fields"])
        raise AssertionError(f"There is no button “{label}”.")

    def do(self, action, fields):
        return self.visit.receive({"id": 1, "action": action, "fields": fields}).get("refusal")

    def press(self, label, within="", **typed):
        action, fields = self.control(label, within)
        return self.do(action, typed | fields)

    def row(self, name):
        (row,) = (r for r in self.find(".teach-grid tbody tr") if r.bdi.text == name)
        return [cell.text for cell in row("td")]

    def mark_book(self):
        self.press("Mark book")
        file = self.visit.screen.act(*self.control("Download the mark book"))
        rows = csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")))
        return {row["pupil"]: row for row in rows}


@pytest.fixture(autouse=True)
def on_the_shelf(monkeypatch):
    for module in (class_screen, lessons_step):
        monkeypatch.setattr(module, "plan_named", lambda name: PLAN)


@pytest.fixture
def classroom():
    return site.classrooms().start("9B")


@pytest.fixture
def taught(classroom):
    return teach(classroom)


@pytest.fixture
def page(classroom, taught):
    return Page(ClassScreen(classroom))


@pytest.fixture
def join(classroom, taught):
    def join(name):
        phone = Phone(classroom.register.code, name)
        site.store().put("presence", classroom.id, classroom.connected() | {phone.pupil.id})
        return phone

    return join


def answer(phone, **answers):
    for step in PLAN.ids:
        phone.do("lesson_go", step=step)
        for value in answers.pop(step, "").split("|"):
            assert not value or phone.do("send", step=step, value=value) is None
        if not answers:
            return


def test_a_teacher_with_no_class_is_asked_nothing():
    page = Page(first_screen(None, "dice"))
    (classroom,) = site.classrooms().all()
    assert classroom.register.code in page.words("#nobody-here")[0]
    assert "Two dice, one total" in Phone(classroom.register.code, "Ada").page


def test_a_class_that_began_the_lesson_can_carry_it_on_or_start_afresh(classroom):
    Page(first_screen(None, "dice")).press("Start with 9B")
    answer(Phone(classroom.register.code, "Ada"), likeliest="7")
    classroom.change(activity="")
    page = Page(first_screen(None, "dice"))
    page.press("Carry on with 9B")
    assert page.row("Ada") == ["●", "●", "", "", ""]
    assert "9B’s lesson" in [link.text for link in Page(HomeScreen()).find(".ways-in a")]
    page = Page(first_screen(None, "dice"))
    page.press("Start afresh with 9B")
    assert page.row("Ada") == [""] * 5
    page.press("Other lessons")
    page.press("Open Two dice", within=".row:last-of-type")
    assert page.row("Ada") == ["●", "●", "", "", ""]
    assert len(site.classrooms().all()) == 1


def test_every_state_has_its_own_sign_and_the_stuck_come_first(classroom, page, join, monkeypatch):
    tries = {"Ada": "", "Ben": "16000", "Cy": "1", "Di": "1|2|3", "Ed": "1|2|3|4"}
    for name, values in tries.items():
        answer(join(name), likeliest="7", rolls=values)
    classroom.enrol(["Flo"])
    assert [page.row(name)[2] for name in (*tries, "Flo")] == ["…", "✓", "✗", "!", "!", ""]
    assert page.words(".is-away th") == ["Flo away"]
    assert page.words("#help b") == ["Ed", "Di"]
    assert page.words(".teach-key") == ["Answer 16,000 sevens, give or take 100"]
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    page.do("teach_refresh", {})
    assert page.row("Ada")[2] == "z"
    assert page.words("#help b") == ["Ed", "Di", "Ben", "Cy", "Ada"]
    page.press("Hold at 3")
    assert page.words("#help b") == ["Ed", "Di"]
    later += 600
    page.do("teach_refresh", {})
    assert page.words("#help b") == ["Ed", "Di", "Cy", "Ada"], "Ben has nothing left to do."


def test_one_press_shows_a_pupils_screen_and_tries_and_leaves_no_trace(taught, page, join):
    ada = join("Ada")
    answer(ada, likeliest="7", rolls="1|2|8727")
    before = taught.keeping.dump()
    page.press("Ada stuck at 3")
    assert page.words(".step-try") == ["1 sevens", "2 sevens", "8,727 sevens"]
    assert "not equally likely" in page.words("fieldset[disabled]")[0]
    assert page.do("send", {"step": "rolls", "value": "16000"})
    assert taught.keeping.dump() == before
    ada.do("type", step="rolls", value="1600")
    assert page.find("fieldset[disabled] input[name=value]")[0]["value"] == "1600"
    page.press("Send the comment", text="Try <b>sixths</b>")
    assert "Try &lt;b&gt;sixths" in ada.page
    page.press("Take back")
    assert "sixths" not in ada.page


def test_moving_on_twice_from_one_page_moves_one_step(taught, page, join):
    ada = join("Ada")
    page.press("Hold at 1")
    move_on = page.control("Next step ›")
    page.do(*move_on), page.do(*move_on)
    assert page.words("#pace") == ["Everyone is held at step 2."]
    assert 'id="step-likeliest"' in ada.page
    page.press("Open only these steps", first="dice", last="rolls")
    page.press("Open 4 ›")
    assert [step.id for step in taught.open_steps] == PLAN.ids[:4]
    assert "comes after" in page.press("Open only these steps", first="rolls", last="dice")
    page.press("Run free"), page.press("2 minutes"), page.press("Pause")
    assert page.words("#pace") == ["Paused. Pupils go at their own pace."]
    assert page.find("tg-timer[paused]")[0]["seconds"] == "120"


@pytest.mark.parametrize(
    ("typed", "value", "sign"),
    [
        ({"kind": "choose", "choices": "Odd\n\n * Even "}, "Even", "✓"),
        ({"kind": "choose", "choices": "Yes\nNo"}, "No", "●"),
        ({"kind": "number", "answer": "1,296"}, "1295", "✗"),
        ({"kind": "number", "choices": "Yes"}, "4", "●"),
        ({"kind": "write", "title": "Why?"}, "Because.", "●"),
    ],
)
def test_a_question_on_the_spur_of_the_moment_gets_a_column(taught, page, join, typed, value, sign):
    ada = join("Ada")
    assert page.press("Ask everyone now", **typed) is None
    assert ada.do("send", step=taught.pace.aside, value=value) is None
    assert page.row("Ada")[-1] == sign
    page.press("Back to the lesson")
    assert 'id="step-dice"' in ada.page


@pytest.mark.parametrize(("choices", "why"), [("Yes", "2 to 8"), ("Yes\nYes", "same words")])
def test_a_question_that_cannot_be_asked_says_why(taught, page, choices, why):
    assert why in page.press("Ask everyone now", kind="choose", choices=choices)
    assert taught.steps == PLAN.steps


def test_a_pair_is_marked_once_and_only_the_words_that_she_read_are_projected(taught, page, join):
    pair, cy = join("Ada"), join("Cy")
    add_partner(pair, "Ben")
    page.do("teach_hold", {"first": "explain", "last": "explain"})
    pair.do("send", step="explain", value="More ways.")
    cy.do("type", step="explain", value="Luck")
    page.press("Read and mark")
    assert page.words(".teach-script > p") == ["More ways.", "Luck Not sent"]
    page.press("2", within=".teach-script:first-child")
    project = page.control("Project Cy’s answer")
    cy.do("type", step="explain", value="Something rude")
    page.do(*project)
    assert [pick.words for pick in taught.shown("explain").picks] == ["Luck"]
    assert Projection(taught).step.id == "explain"
    book = page.mark_book()
    assert [row["5. marks out of 2"] for row in book.values()] == ["2", "2", ""]
    assert (book["Ada"]["worked with"], book["Cy"]["still to mark"]) == ("Ben", "1")


def test_the_mark_book_tells_absent_from_nothing_and_keeps_those_who_left(classroom, page, join):
    ada, ben = join("Ada"), join("Ben")
    answer(ada, likeliest="12", rolls="5|16 000", doubles="A double", explain="=1+1")
    answer(ben, likeliest="7", rolls="5")
    page.do("teach_mark", {"pupils": [ada.pupil.id], "step": "explain", "marks": 1})
    page.do("teach_comment", {"pupils": [ada.pupil.id], "step": "explain", "text": "Say why."})
    classroom.remove(ben.pupil.id, classroom.enrol(["Cy", "Never here"])[1].id)
    book = page.mark_book()
    assert {name: row["marks"] for name, row in book.items()} == {"Ada": "3", "Ben": "0", "Cy": ""}
    assert [book["Ada"][each] for each in ("out of", "3. tries", "comments")] == [
        "4",
        "2",
        "5. Say why.",
    ]
    assert book["Ada"]["5. Why is 7 likelier than 12?"] == "'=1+1"
    page.press("Ben")
    assert page.words("#look-name") == ["Ben"]


def test_an_answer_that_changes_after_its_mark_is_to_be_marked_again(taught, page, join):
    ada = join("Ada")
    assert ada.page
    slot = taught.slot([ada.pupil.id], "explain")
    slot.type("More ways. ")
    taught.mark(ada.pupil.id, "explain", 2)
    slot.send("More ways.")
    assert page.mark_book()["Ada"]["marks"] == "2"
    slot.send("Bananas.")
    assert [page.mark_book()["Ada"][each] for each in ("marks", "still to mark")] == ["0", "1"]
    page.press("1 to mark at step 5 ›")
    assert "Changed since you gave it 2" in page.words(".teach-script")[0]
    page.press("2", within=".teach-script")
    assert slot.score == 2


def test_the_mark_book_tells_knowing_from_trying_every_choice(page, join):
    answer(join("Ada"), likeliest="7", rolls="16000", doubles="A double")
    answer(join("Ben"), likeliest="7", rolls="1|2|16000", doubles="A double")
    book = page.mark_book()
    assert [(row["marks"], row["right first time"]) for row in book.values()] == [
        ("2", "2"),
        ("2", "1"),
    ]


def test_the_book_and_the_printed_pages_are_out_of_the_steps_that_the_class_did(taught, page, join):
    page.do("teach_ask", {"kind": "number", "answer": "3"})
    assert join("Ada").page
    page.press("Back to the lesson")
    taught.hold("explain")
    late = join("Late")
    assert late.page
    assert page.mark_book()["Late"]["out of"] == "3"
    assert "Not counted, since nobody has been there: 3, 4." in page.words("#mark-book")[0]
    assert b"0 / 3" in page.visit.screen.act("teach_pages", {"pupils": [late.pupil.id]}).data


def test_she_can_work_a_lab_herself_in_front_of_the_class(classroom, monkeypatch):
    taught = teach(classroom, shipped()["chaos"])
    taught.source = "chaos"
    taught.hold("twins")
    (link,) = Page(ClassScreen(classroom)).find(".teach-panel a[href*=present]")
    monkeypatch.setenv("QUERY_STRING", link["href"].partition("?")[2])
    assert "Watch the twins" in present().html


def test_the_download_holds_the_lesson_and_brings_it_back(classroom, taught, page, join):
    assert "lesson/1-two-dice/marks.csv" in files_of(classroom)
    ada = join("Ada")
    answer(ada, likeliest="12", rolls="16000", explain="More ways.")
    taught.mark(ada.pupil.id, "explain", 2)
    files = files_of(classroom)
    assert read_plan(files["lesson/1-two-dice/lesson.toml"]) == PLAN
    assert b"More ways." in files["lesson/1-two-dice/pupils.html"]
    again = restore(download_everything(classroom).data)
    assert Page(ClassScreen(again)).mark_book() == page.mark_book()
    assert "More ways." in Phone(again.register.code, "Ada").page


def test_next_week_each_pupil_finds_her_work_on_anothers_device(classroom, page, join):
    ada, ben = join("Ada"), join("Ben")
    answer(ada, likeliest="7", rolls="123")
    site.store().put("presence", classroom.id, [])
    page.press("They are on other devices today", within="#nobody-here")
    assert 'value="123"' in Phone(classroom.register.code, "Ada", device=ben.device).page
    assert 'id="step-dice"' in Phone(classroom.register.code, "Ben", device=ada.device).page


def test_a_damaged_lesson_leaves_the_class_and_its_download_within_reach(classroom, taught):
    taught.keeping.put("head", "nonsense")
    page = Page(ClassScreen(classroom))
    assert "tablegames-class.json" in files_of(classroom)
    page.press("Choose a lesson ›")
    page.do("start_lesson", {"name": "dice"}), page.do("start_lesson", {"name": "dice"})
    assert page.words(".teach-now h2") == ["Two dice"]
    assert ClassLessons(classroom).index.count == 2
