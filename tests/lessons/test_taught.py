import json
import threading
import time

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablegames.classroom.archive import restore_archive, write_archive
from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.lessons import hint_unless
from tablegames_widgets.lessons.checks import stimulation
from tablegames_widgets.lessons.plans import read_step
from tablegames_widgets.lessons.steps.choose import Choice
from tablegames_widgets.lessons.taught import (
    ALONE,
    ClassLessons,
    ClassView,
    Grid,
    Keeping,
    Taught,
    needing_help,
)
from tests.labs.classes import settled
from tests.lessons.sample import FILE, PLAN, teach

POLL = {"kind": "choose", "id": "x", "title": "Ready?", "choices": [{"text": "Y"}, {"text": "N"}]}


@pytest.fixture
def classroom():
    classroom = site.classrooms().start("9B")
    classroom.enrol(["Ada", "Ben", "Cy"])
    return classroom


@pytest.fixture
def taught(classroom):
    return teach(classroom)


@pytest.fixture
def ada(classroom):
    return classroom.register.pupils[0].id


@pytest.fixture
def ben(classroom):
    return classroom.register.pupils[1].id


@pytest.fixture
def later(monkeypatch):
    def by(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return by


def seen(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


def answer(taught, pupils, step, *values):
    slot = taught.slot([pupils] if isinstance(pupils, str) else pupils, step)
    for value in values:
        slot.send(value)
    return slot


def with_step(step_id, **changes):
    steps = (replace(step, **changes) if step.id == step_id else step for step in PLAN.steps)
    return replace(PLAN, steps=tuple(steps))


def walk_to(sitting, step_id):
    while sitting.render() and sitting.step.id != step_id:
        if sitting.next is None:
            sitting.act("send", {"value": "12"})
        sitting.go(sitting.next)
    return sitting


def test_every_try_is_kept_with_its_hint(taught, ada):
    slot = answer(taught, ada, "rolls", "8,727", "8727", "5", "16.000")
    assert [(each.words, each.verdict.text) for each in slot.answer.tries] == [
        ("8,727 sevens", "The eleven totals are not equally likely."),
        ("5 sevens", "What fraction is 6 out of 36?"),
        ("16,000 sevens", "One roll in six is a seven."),
    ]
    assert (slot.state, slot.score) == ("right", 1)
    with pytest.raises(Refusal, match="got this one right"):
        slot.send("3")


def test_what_cannot_be_read_costs_no_try_and_stays_in_the_box(taught, ada):
    slot = taught.slot([ada], "rolls")
    with pytest.raises(Refusal, match="one number"):
        slot.send("loads")
    assert (slot.answer.count, slot.draft, slot.score) == (0, "loads", None)


def test_the_margin_includes_its_ends():
    step = read_step({"kind": "number", "id": "a", "title": "?", "answer": 0.7, "within": 0.1})
    moods = [step.judge(step.read(typed)).mood for typed in ("0.59", "0.6", "0,8", "0.81")]
    assert moods == ["wrong", "right", "right", "wrong"]


def test_a_prediction_comes_before_its_reveal_and_locks(taught, ada):
    sitting = taught.sitting([ada])
    sitting.render()
    sitting.go("likeliest")
    with pytest.raises(Refusal, match="prediction first"):
        sitting.go("rolls")
    answer(taught, ada, "likeliest", "7", "12")
    with pytest.raises(Refusal, match="not open"):
        sitting.go("doubles")
    sitting.go("rolls")
    with pytest.raises(Refusal, match="locked in"):
        answer(taught, ada, "likeliest", "7")
    sitting.go("doubles")
    assert "A surprise! Which total comes up most often? 7 You said “12”." in seen(sitting.render())


def test_the_class_votes_reach_a_device_only_when_the_teacher_reveals(taught, ada, ben):
    answer(taught, ben, "likeliest", "7")
    sitting = walk_to(taught.sitting([ada]), "doubles")
    assert "50%" not in seen(sitting.render())
    taught.hold("doubles")
    assert "✓ 7 1 50% B 12 1 50%" in seen(sitting.render())
    with pytest.raises(Refusal, match="has been shown"):
        answer(taught, ben, "likeliest", "12")


def test_alone_a_prediction_that_no_step_reveals_is_revealed_once_made():
    taught = Taught.alone(with_step("doubles", reveals=""), "dice")
    assert not taught.slot([ALONE], "likeliest").revealed
    assert answer(taught, ALONE, "likeliest", "12").revealed


def test_pupils_are_held_to_a_range_and_come_back_from_an_aside(taught, ada):
    sitting = walk_to(taught.sitting([ada]), "explain")
    taught.hold("likeliest", "rolls")
    assert (sitting.step.id, sitting.previous, sitting.next) == ("rolls", "likeliest", None)
    sitting.render()
    asked = taught.ask(read_step(POLL))
    assert taught.ask(read_step(POLL)) == asked
    assert "Ready?" in sitting.render()
    sitting.act("send", {"value": "N"})
    taught.free()
    assert (sitting.step.id, sitting.next) == ("rolls", "doubles")
    assert [cell.words for cell in Grid(taught).rows()[0].cells][5:] == ["N"]


def test_the_last_letters_are_kept_when_the_teacher_pauses_or_moves_on(taught, ada):
    sitting = walk_to(taught.sitting([ada]), "explain")
    taught.pause()
    sitting.act("type", {"step": "explain", "value": "More wa"})
    with pytest.raises(Refusal, match="paused"):
        sitting.act("send", {"step": "explain", "value": "More wa"})
    taught.pause(False)
    taught.hold("rolls")
    sitting.act("type", {"step": "explain", "value": "More ways"})
    with pytest.raises(Refusal, match="moved on"):
        sitting.act("send", {"step": "explain", "value": "12"})
    assert taught.slot([ada], "explain").words == "More ways"
    assert taught.slot([ada], "rolls").answer.count == 0


def test_a_timer_stands_still_during_a_pause(taught, later):
    taught.set_timer(100)
    later(30)
    taught.pause()
    later(500)
    taught.pause(False)
    later(10)
    assert taught.pace.timer.left() == pytest.approx(60, abs=3)


def test_a_look_at_a_pupils_screen_leaves_no_trace(taught, ada):
    taught.hold("rolls")
    before, look = taught.keeping.dump(), taught.sitting([ada], watching=True)
    assert "how many sevens" in look.render()
    with pytest.raises(Refusal, match="only a look"):
        look.act("type", {"value": "1"})
    assert taught.keeping.dump() == before


def test_a_corrected_key_marks_earlier_answers_again(taught, ada, ben):
    slots = answer(taught, ada, "rolls", "16000"), answer(taught, ben, "rolls", "12000")
    taught.edit(with_step("rolls", answer=12_000))
    assert [slot.score for slot in slots] == [0, 1]


def test_votes_follow_a_choice_that_is_reworded_or_moved(taught, ada):
    answer(taught, ada, "likeliest", "12")
    taught.count_hands("likeliest", "12", 4)
    seven, _, alike = PLAN.step("likeliest").choices
    taught.edit(with_step("likeliest", choices=(seven, Choice("Twelve"), alike)))
    taught.edit(with_step("likeliest", choices=(Choice("Twelve"), seven, alike)))
    assert ClassView(taught, taught.step("likeliest"), {}).votes == {"Twelve": 5}


def test_a_removed_step_keeps_its_answers_and_lets_nobody_further_on(taught, ada):
    taught.hold("rolls")
    sitting = taught.sitting([ada])
    sitting.render()
    sitting.act("send", {"value": "16000"})
    taught.edit(replace(PLAN, steps=tuple(step for step in PLAN.steps if step.id != "rolls")))
    assert (sitting.step.id, sitting.next) == ("likeliest", None)
    taught.edit(PLAN)
    assert taught.slot([ada], "rolls").score == 1


def test_a_pairs_answer_is_each_ones_and_what_they_did_alone_stays(taught, ada, ben):
    answer(taught, ada, "rolls", "16000")
    taught.slot([ada], "explain").type("Ada's longer words")
    taught.slot([ben], "explain").type("Ben's words")
    answer(taught, [ada, ben], "rolls", "5")
    answer(taught, [ada, ben], "explain", "Ours")

    def tried(pupil, step):
        return [each.words for each in taught.slot([pupil], step).answer.tries]

    assert (tried(ada, "rolls"), tried(ben, "rolls")) == (["16,000 sevens"], ["5 sevens"])
    assert (tried(ada, "explain"), tried(ben, "explain")) == (["Ours"], ["Ben's words", "Ours"])


def test_only_picked_words_are_projected_and_as_they_were_picked(taught, ada, ben):
    def projected():
        return seen(ClassView(taught, taught.step("explain"), {ada: "Otter"}).picture())

    answer(taught, ada, "explain", "<b>Six ways</b>")
    answer(taught, ben, "explain", "No idea")
    assert projected() == "2 answers are in"
    taught.pick("explain", ada)
    answer(taught, ada, "explain", "Something rude")
    assert projected() == "<b>Six ways</b> Otter"


def test_a_bored_pupil_fills_nothing(taught, ada):
    slot = answer(taught, ada, "rolls", *map(str, range(150)))
    assert (slot.answer.count, len(slot.answer.tries)) == (150, 100)
    assert (slot.answer.tries[0].words, slot.words) == ("0 sevens", "149 sevens")
    slot = answer(taught, ada, "explain", *(str(n % 10) * 4000 for n in range(40)))
    with pytest.raises(Refusal, match="at most 4,000"):
        slot.type("a" * 4001)
    assert len(json.dumps(taught.keeping.dump())) < 80_000


def test_the_grid_says_whom_to_help(classroom, taught, ada, ben, later):
    classroom.store.put("presence", classroom.id, [ada, ben])
    taught.hold("rolls")
    grid = Grid(taught)
    for pupil in (ada, ben):
        taught.sitting([pupil]).render()
    answer(taught, ben, "rolls", "1", "2")
    assert [row.status for row in grid.rows()] == ["working", "wrong", "away"]
    answer(taught, ben, "rolls", "3")
    later(121)
    helped = [(row.name, row.status) for row in needing_help(grid.rows())]
    assert helped == [("Ben", "stuck"), ("Ada", "idle")]
    taught.slot([ada], "rolls").type("1")
    answer(taught, ben, "rolls", "16 000")
    assert [row.status for row in grid.rows()] == ["working", "right", "away"]


def test_a_pupil_who_has_just_come_back_is_not_idle(classroom, taught, ada, later):
    site.store().put("presence", classroom.id, [ada])
    taught.sitting([ada]).render()
    later(7 * 24 * 3600)
    taught.sitting([ada]).render()
    assert needing_help(Grid(taught).rows()) == []


def test_an_answer_redraws_no_other_pupil_and_typing_not_even_the_grid(taught, ada, ben):
    taught.hold("rolls")
    store, grid, other = taught.keeping.store, Grid(taught), taught.sitting([ben])
    other.render()
    taught.sitting([ada]).render()
    before = store.revision
    taught.slot([ada], "rolls").type("1")
    assert not store.has_changed(grid.topics, before)
    answer(taught, ada, "rolls", "1")
    assert store.has_changed(grid.topics, before)
    assert not store.has_changed(other.topics, before)


@pytest.fixture
def slow(monkeypatch, taught):
    """The number step has a check that waits to be let go."""
    go = threading.Event()

    def check(number):
        assert go.wait(30)
        hint_unless(number % 2 == 0, "Try an even one.")
        return "It is even."

    monkeypatch.setattr(stimulation, "CHECKS", {"even": check}, raising=False)
    # Another title is another question, so no earlier test's verdict is at hand.
    taught.edit(with_step("rolls", check="stimulation.even", title=taught.keeping.root))
    taught.hold("rolls")
    yield go
    go.set()


def test_a_slow_check_keeps_the_try_first_and_holds_nobody_up(taught, ada, slow):
    sitting = taught.sitting([ada])
    sitting.act("send", {"value": "3"})
    assert "Checking…" in sitting.render()
    with pytest.raises(Refusal, match="still being checked"):
        sitting.act("send", {"value": "4"})
    slow.set()
    settled(lambda: "Try an even one." in sitting.render())
    assert (sitting.slot.answer.count, sitting.slot.score) == (1, 0)


def test_the_grid_finishes_a_check_whose_pupil_has_gone(taught, ada, slow, later):
    slow.set()
    answer(taught, ada, "rolls", "4")
    later(11)
    grid = Grid(taught)
    settled(lambda: grid.rows()[0].cells[2].state == "right")


def test_marks_and_comments(taught, ada):
    slot, sitting = answer(taught, ada, "explain", "Six ways"), taught.sitting([ada])
    assert slot.score is None
    taught.mark(ada, "explain", 1)
    with pytest.raises(Refusal, match="from 0 to 2"):
        taught.mark(ada, "explain", 3)
    for _ in range(2):
        taught.comment(ada, "And for 12?", "explain")
    assert (slot.score, Grid(taught).rows()[0].unread) == (1, 1)
    sitting.read_comments()
    assert [(each.text, each.read) for each in sitting.comments] == [("And for 12?", True)]
    taught.take_back(ada, sitting.comments[0].at)
    assert sitting.comments == []


def test_a_restored_class_carries_on_after_a_rename_a_removal_and_another_lesson(
    classroom, taught, ada, ben
):
    walk_to(taught.sitting([ada]), "explain").act("type", {"value": "Because"})
    answer(taught, ben, "rolls", "16000")
    classroom.rename(ada, "Adah")
    classroom.remove(ben)
    teach(classroom)
    again = ClassLessons(restore_archive(write_archive(classroom, {}), site.classrooms()))
    carried_on = again.carry_on(1)
    assert carried_on.keeping.dump() == taught.keeping.dump()
    assert "Because" in carried_on.sitting([ada]).render()
    assert (carried_on.names()[ben], carried_on.slot([ben], "rolls").score) == ("Ben", 1)


def test_what_the_first_version_kept_opens():
    keeping = Keeping("solo", "kept/")
    keeping.load(json.loads(FILE.with_name("lesson-taught-v1.json").read_bytes()))
    taught = Taught(keeping)
    words = [taught.slot([ALONE], step.id).words for step in taught.steps]
    assert words == ["", "12", "16,000 sevens", "", "Six ways, and", "Y"]
    assert (taught.plan, taught.pace.first, taught.pace.timer.left()) == (PLAN, "rolls", 60)
    assert taught.slot([ALONE], "explain").score == 1
    assert taught.shown("explain").picks[0].words == "Six ways"
    assert taught.progress(ALONE).comments[0].text == "Good."


def test_a_damaged_lesson_is_left_alone_and_the_class_can_have_another(classroom, taught, ada):
    answer(taught, ada, "rolls", "5")
    taught.keeping.put("head", {"version": 2})
    classroom.store.put("work", f"{classroom.id}/lesson/index", "damaged")
    damaged, lessons = taught.keeping.dump(), ClassLessons(classroom)
    assert lessons.current is None
    assert lessons.start(PLAN).slot([ada], "rolls").answer.count == 0
    assert (list(lessons.all()), taught.keeping.dump()) == ([2], damaged)
