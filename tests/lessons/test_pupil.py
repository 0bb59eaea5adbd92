"""A pupil's screen around a step, the solo page, the preview and the page to hand in."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.lessons.pupil import PreviewScreen, SoloScreen, pupil_pages
from tablegames_widgets.lessons.pupil.chooser import ChooserScreen
from tablegames_widgets.lessons.steps import KINDS
from tests.lessons.sample import PLAN, teach
from tests.widgets.phones import Phone, add_partner

ANSWERS = {"likeliest": "12", "rolls": "16,000", "doubles": "A double", "explain": "More ways."}
SOLO_COPY = Path(__file__).parents[1] / "formats" / "solo-lesson-1.json"


def soup(html):
    return BeautifulSoup(html, "html.parser")


def words(html, selector="*"):
    return " ".join(soup(html).select_one(selector).get_text(" ").split())


def offered(html):
    return [each.get_text().strip(" ‹›") for each in soup(html).select(".sitting-bar > button")]


def work_through(act, answers=ANSWERS):
    for step in PLAN.ids:
        act("lesson_go", step=step)
        if step in answers:
            act("send", step=step, value=answers[step])
    act("lesson_finish")


def acting(screen):
    def act(action, **fields):
        screen.render()
        return screen.act(action, fields)

    return act


def keep(phone, step, value, over=("",)):
    outbox = soup(phone.page).select_one("tg-saved")["outbox"]
    return phone.do("lesson_keep", outbox=outbox, step=step, value=value, over=list(over))


@pytest.fixture
def classroom():
    return site.classrooms().start("9B")


@pytest.fixture
def taught(classroom):
    return teach(classroom)


@pytest.fixture
def ada(classroom, taught):
    return Phone(classroom.register.code, "Ada")


def test_the_bar_offers_only_where_she_may_go(taught, ada):
    assert offered(ada.page) == ["Next"]
    ada.do("lesson_go", step="likeliest")
    assert offered(ada.page) == ["Back"]
    assert "prediction first" in words(ada.page, ".sitting-held")
    taught.hold("rolls")
    assert offered(ada.page) == []
    assert "teacher will open" in words(ada.page, ".sitting-held")
    assert ada.do("lesson_finish") == "The lesson has not ended yet."


def test_a_pause_hides_the_step_and_stops_the_timer(taught, ada):
    taught.set_timer(90)
    taught.pause()
    assert "Two dice, one total" not in ada.page
    assert offered(ada.page) == []
    assert soup(ada.page).select("tg-timer[paused]")
    taught.pause(False)
    assert "Two dice, one total" in ada.page


def test_a_sudden_question_interrupts_the_ending_and_gives_it_back(taught, ada):
    work_through(ada.do)
    asked = taught.ask(KINDS["write"](id="new", title="How sure are you?"))
    assert words(ada.page, "h2") == "How sure are you?"
    assert ada.do("send", step=asked.id, value="Very") is None
    taught.end_aside()
    assert words(Phone(device=ada.device).page, "h2") == "All done!"


def test_the_teacher_can_call_back_those_who_have_finished(taught, ada):
    work_through(ada.do)
    taught.reveal("explain")
    assert "Every way to fall" in ada.page
    ada.do("lesson_finish")
    taught.hold("explain")
    assert words(ada.page, "h2") == "Why is 7 likelier than 12?"


def test_the_ending_leads_back_to_what_is_unfinished(ada):
    work_through(ada.do, {"likeliest": "7", "rolls": "3"})
    keep(ada, "explain", "Because")
    assert words(ada.page, ".sitting-tally") == "3 of 4 answered 0 of 2 solved"
    lacks = [each.text for each in soup(ada.page).select(".sitting-loose small")]
    assert lacks == ["Not right yet", "Not answered", "Written, but not sent"]
    ada.do("lesson_go", step="explain")
    assert words(ada.page, "textarea") == "Because"


def test_writing_is_sent_by_going_on_and_not_by_looking_back(taught, ada):
    taught.hold("explain")
    keep(ada, "explain", "Six ways")
    taught.free()
    slot = taught.slot((ada.pupil.id,), "explain")
    ada.do("lesson_go", step="doubles")
    assert slot.state == "working"
    ada.do("lesson_go", step="explain")
    ada.do("lesson_finish")
    assert (slot.state, slot.answer.last.words) == ("done", "Six ways")


def test_a_comment_stays_up_until_it_is_read_and_then_stays_at_its_step(taught, ada):
    taught.comment(ada.pupil.id, "Count <b>them</b>", "dice")
    ada.do("lesson_go", step="likeliest")
    assert "on step 1: Count <b>them</b>" in words(ada.page, ".sitting-post")
    ada.do("lesson_read")
    assert "Count" not in ada.page
    ada.do("lesson_go", step="dice")
    assert "Count <b>them</b>" in words(ada.page, ".sitting-comment")


def test_late_words_reach_their_own_step_and_no_other_lesson(classroom, taught, ada):
    taught.hold("explain")
    outbox = soup(ada.page).select_one("tg-saved")["outbox"]
    taught.hold("dice")
    taught.pause()
    assert keep(ada, "explain", "Six ways") is None
    assert taught.slot((ada.pupil.id,), "explain").draft == "Six ways"
    second = teach(classroom)
    second.hold("explain")
    ada.do("lesson_keep", outbox=outbox, step="explain", value="Stale", over=[])
    assert second.slot((ada.pupil.id,), "explain").draft == ""
    assert classroom.id not in "".join(ada.received)


@pytest.mark.parametrize(
    ("kept", "typed", "over", "expected"),
    [
        ("Six ways", "Six", ["Six ways"], "Six"),
        ("Six ways", "", ["", "Six ways"], ""),
        ("Six", "Six ways", [""], "Six ways"),
        ("Six ways", "Six", [""], "Six ways"),
        ("Elsewhere", "Here", [""], "Elsewhere\n\nHere"),
        ("Elsewhere\n\nHere", "Here", [""], "Elsewhere\n\nHere"),
        ("Elsewhere\n\nHere", "Here too", ["", "Here"], "Elsewhere\n\nHere too"),
    ],
)
def test_late_words_replace_only_what_their_device_knew(taught, ada, kept, typed, over, expected):
    taught.hold("explain")
    keep(ada, "explain", kept)
    keep(ada, "explain", typed, over)
    assert taught.slot((ada.pupil.id,), "explain").draft == expected


def test_each_pupil_has_a_page_with_answers_marks_and_comments(classroom, taught, ada):
    Phone(classroom.register.code, "Cy")
    add_partner(ada, "Ben")
    work_through(ada.do)
    taught.mark(ada.pupil.id, "explain", 1)
    taught.comment(ada.pupil.id, "Which ways?", "explain")
    pages = [str(each) for each in soup(pupil_pages(taught).data).select(".pupil-page")]
    assert [words(page, "h2") for page in pages] == ["Ada", "Ben", "Cy"]
    totals = [words(page, ".pupil-page-total") for page in pages]
    assert totals == ["3 / 4", "2 / 4 2 still to be marked", "0 / 4"]
    assert ["More ways." in page for page in pages] == [True, True, False]
    assert ["Which ways?" in page for page in pages] == [True, False, False]
    assert "with Ben" in words(pages[0], "header")


def test_her_own_download_has_no_step_that_she_has_not_reached(ada):
    ada.do("lesson_go", step="likeliest")
    page = ada.visit.screen.act("lesson_page", {}).data.decode()
    assert "Which total comes up" in page
    assert "how many sevens" not in page


def test_alone_her_work_reaches_a_new_server_with_no_answer_key(monkeypatch, tmp_path):
    first = SoloScreen(PLAN, "dice")
    work_through(acting(first), {"likeliest": "12", "explain": "More ways."})
    saved = first.act("lesson_copy", {}).value
    for secret in ("16000", "16,000", "Every way to fall", "Roll them once"):
        assert secret not in saved + first.render()
    assert not soup(first.render()).select("a")

    monkeypatch.setenv("TABLEGAMES_DATA_DIR", str(tmp_path / "new launch"))
    second = SoloScreen(PLAN, "dice")
    assert "More ways." not in second.render()
    second.act("lesson_restore", {"saved": saved})
    assert "More ways." in words(second.render(), ".pupil-page")
    second.act("lesson_again", {})
    second.act("lesson_restore", {"saved": saved})
    assert words(second.render(), "h2") == "Two dice, one total"


def test_a_version_1_copy_opens_whole():
    screen = SoloScreen(PLAN, "dice")
    screen.act("lesson_restore", {"saved": SOLO_COPY.read_text(encoding="utf-8")})
    page = words(screen.render(), ".pupil-page")
    assert all(each in page for each in ("Zoë", "2 / 4", *ANSWERS.values()))


@pytest.mark.parametrize(
    "saved",
    [
        "{",
        json.dumps({"version": 2, "documents": {}}),
        json.dumps({"documents": {"pace": {"first": "gone"}}}),
    ],
)
def test_a_spoilt_copy_is_refused_and_leaves_a_lesson_that_works(saved):
    screen = SoloScreen(PLAN, "dice")
    with pytest.raises(Refusal, match="cannot be read"):
        screen.act("lesson_restore", {"saved": saved})
    work_through(acting(screen))
    assert words(screen.render(), ".pupil-page h2") == "Name:"


def test_the_preview_jumps_anywhere_and_leaves_no_trace(classroom, taught):
    before = taught.keeping.dump()
    solo = SoloScreen(PLAN, "dice")
    preview = PreviewScreen(PLAN, "doubles", name="dice")
    assert "from minute 6 of 12" in words(preview.render(), "aside")
    assert "Answer A double" in words(preview.render(), "aside")
    assert "Half of all rolls" in words(preview.render(), "aside")
    preview.act("lesson_go", {"step": "likeliest"})
    assert "Six different rolls" not in words(preview.render(), ".sitting")
    work_through(acting(preview))
    assert words(preview.render(), ".sitting h2") == "All done!"
    assert taught.keeping.dump() == before
    assert words(solo.render(), "h2") == "Two dice, one total"


def test_the_choice_of_lessons_leads_only_to_lessons():
    links = [each["href"] for each in soup(ChooserScreen().render()).select("a")]
    assert "/tablegames/open/lesson?name=stimulation" in links
    assert all(each.startswith("/tablegames/open/lesson?name=") for each in links)
