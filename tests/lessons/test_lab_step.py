"""A lab as a step: its start, its goal, and what is shown of it afterwards."""

import pytest

from tablegames_widgets import site
from tablegames_widgets.lessons.plans import Mistakes, read_plan, write_plan
from tablegames_widgets.lessons.projector.projection import Projection
from tablegames_widgets.lessons.steps.lab.screen import MISSES_A_TRY
from tablegames_widgets.registry import LABS
from tests.lessons.embedded import Alone, field, finished, in_class, plan, projected, slot_of, words
from tests.widgets.phones import Phone, add_partner

DUEL = {"kind": "lab", "lab": "living", "preset": "duel"}
DISH = DUEL | {"free": ["seed"], "statistics": False}
EVEN = DUEL | {
    "start": {"stimulation": 4, "counted": False},
    "free": ["cells"],
    "goal": {"low": 0.45, "high": 0.55, "too_low": "It needs more."},
    "why": "Black dies twice as fast.",
    "answer": {"cells": {"black": 80, "red": 40}},
    "wrong": [{"cells": {"black": 40, "red": 40}}, {"cells": {"black": 150, "red": 40}}],
}


def with_black(device, count):
    assert device.do("count", colour="black", count=count) is None
    return words(finished(device))


def test_a_goal_hints_is_met_and_stays_met():
    taught, ada, ben = in_class(EVEN)
    assert "Not yet" not in words(finished(ada))
    assert "It needs more." in with_black(ada, 50)
    assert "too high" in with_black(ada, 150)
    assert not any(EVEN["why"] in page for page in ada.received)
    assert EVEN["why"] in with_black(ada, 80)
    assert "Goal met" in with_black(ada, 10)
    assert [slot_of(taught, each).state for each in (ada, ben)] == ["right", "working"]
    assert "✓ Ada" in words(projected(taught))
    assert "Ada" not in projected(taught, names={})
    paper = words(taught.step("s1").on_paper(slot_of(taught, ada)))
    assert "Goal met" in paper
    assert "80" in paper


def test_only_every_few_misses_count_as_a_wrong_answer():
    taught, ada, _ = in_class(EVEN)
    states = []
    for miss in range(MISSES_A_TRY):
        ada.do("count", colour=("black", "red")[miss % 2], count=(20, 90)[miss % 2] + miss)
        finished(ada)
        states.append(slot_of(taught, ada).state)
    assert states == ["working"] * (MISSES_A_TRY - 1) + ["wrong"]


def test_the_examples_pass_and_fail():
    step = plan(EVEN).steps[0]
    right, wrong = ([step.judge_slowly(value).mood for value in each] for each in step.examples())
    assert (right, wrong) == (["right"], ["wrong", "wrong"])


def test_a_dish_alone_gives_no_statistics_away():
    taught, ada, _ = in_class(DISH)
    ada.do("new_luck")
    finished(ada)
    assert all(ada.do(action, pinned=True) for action in ("run", "pin", "csv"))
    assert "fixed" in ada.do("set", stimulation=4)
    step, slot = taught.step("s1"), slot_of(taught, ada)
    assert slot.state == "done"
    assert not Projection(taught).shows_picture(step)
    assert "Run it" not in ada.page
    assert LABS["living"].briefs()[0].question not in words(ada.page)
    assert "%" not in words(projected(taught)) + words(step.on_paper(slot)) + slot.words


def test_own_luck_differs_and_lasts():
    _, *phones = in_class(DISH | {"own_luck": True}, names=("Ada", "Ben", "Cy", "Di"))
    seeds = [field(finished(phone), "[name=seed]") for phone in phones]
    assert len(set(seeds)) > 1
    assert field(finished(Phone(device=phones[0].device)), "[name=seed]") == seeds[0]


def test_a_pair_shares_its_tries_and_its_goal():
    taught, ada = in_class(EVEN, names=["Ada"])
    with_black(ada, 50)
    add_partner(ada, "Ben")
    assert "It needs more." in words(finished(ada))
    with_black(ada, 80)
    assert [taught.slot([each], "s1").state for each in taught.names()] == ["right", "right"]


def test_the_teachers_look_follows_the_pupil_and_writes_nothing():
    taught, ada, _ = in_class(EVEN)
    look = taught.sitting([ada.pupil.id], watching=True)
    look.render()
    with_black(ada, 55)
    before = site.store().revision
    assert field(look.render(), "[aria-label='black cells']") == "55"
    assert site.store().revision == before


def test_a_student_alone_meets_the_goal():
    student = Alone(EVEN)
    assert "Goal met" in with_black(student, 80)
    assert student.sitting.slot.score == 1


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"lab": "kitchen"}, "a lab is one of living"),
        ({"preset": "dual"}, "starts from one of: .*duel"),
        ({"start": {"stimulus": 1}}, "“stimulus” is not one of"),
        ({"start": {"stimulation": 99}}, "from 0 to 12"),
        ({"start": {"rules": "black + -> x"}}, "line 1"),
        ({"start": {"rules": 7}}, "rules"),
        ({"start": {"runs": 10}}, "luck alone"),
        ({"free": ["seed"]}, "luck alone"),
        ({"own_luck": True}, "same luck"),
        ({"own_card": True}, "takes no card"),
        ({"goal": {"low": 45, "high": 55}}, "runs from 0 to 1"),
        ({"goal": {}}, "low, high or both"),
        ({"goal": None, "check": "os.system"}, "no check called"),
        ({"answer": {"cells": {"pink": 1}}}, "answer"),
    ],
)
def test_a_mistake_is_told(change, told):
    with pytest.raises(Mistakes, match=told):
        plan(EVEN | change)


@pytest.mark.parametrize(
    ("lab", "action", "fields"),
    [
        ("living", "dish", {"twins": True}),
        ("living", "count", {"colour": "red", "count": 7}),
        ("rerun", "add_card", {}),
        ("strategy", "add_row", {}),
        ("balance", "nudge", {"name": "amount", "block": 0, "by": 1}),
        ("auction", "nudge", {"name": "might", "by": 1}),
    ],
)
def test_what_the_teacher_leaves_in_the_lab_is_the_start_in_the_file(lab, action, fields):
    saved = [plan({"kind": "lab", "lab": lab}).steps[0]]
    editor = saved[0].editor(saved.append)
    editor.act(action, fields)
    editor.render()
    table = {"kind": "lab", "lab": lab, "start": saved[-1].start}
    start = read_plan(write_plan(plan(table))).steps[0].brief.start
    assert start == editor.lab.bench.settings != saved[0].brief.start


def test_a_lab_opens_on_the_view_that_the_teacher_left_and_keeps_its_answer():
    saved = [plan(EVEN).steps[0]]
    editor = saved[0].editor(saved.append)
    editor.act("run", {})
    editor.act("dish", {"twins": False})
    assert [step.brief.start.counted for step in saved] == [False, True, False]
    assert saved[-1].answer == EVEN["answer"]


def test_a_goal_typed_in_the_editor_takes_the_luck_out():
    saved = [plan(DUEL | {"free": ["cells", "seed"]}).steps[0]]
    saved[0].editor(saved.append).act("step_goal", {"low": "45%", "high": "55"})
    assert (saved[-1].goal.low, saved[-1].goal.high, saved[-1].free) == (0.45, 0.55, ("cells",))
