"""Each of our lessons, taken on a pupil's device: the likely wrong answers, and then the right."""

import json

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablegames_widgets import site
from tablegames_widgets.lessons.plans import read_plan, shipped
from tablegames_widgets.lessons.plans.shipped import FOLDER
from tablegames_widgets.lessons.steps.lab.benches import bench_of
from tablegames_widgets.lessons.steps.pictures import shipped_pictures
from tablegames_widgets.lessons.steps.verdicts import TRY_AGAIN
from tests.labs.classes import settled
from tests.lessons.embedded import field, present, words
from tests.lessons.sample import teach
from tests.widgets.phones import Phone

every_lesson = pytest.mark.parametrize("plan", shipped().values(), ids=shipped())

MAGPIE = {
    "cost": "2",
    "abilities": [
        {"effect": "steal_vp", "amount": "1", "target": "opponent"},
        {"when": "discarded", "effect": "gain_mana", "amount": "1"},
    ],
}
CARDS = {"dubious": MAGPIE, "hero": {"might": "5", "wits": "5", "agility": "5"}}
"""What the pupil makes. The lab that follows starts from it."""


def quick(step):
    """Bots need not play hundreds of games that no goal will judge."""
    idle = step.kind == "lab" and hasattr(step.brief.start, "games") and not step.has_goal
    return replace(step, start=step.start | {"games": 2}) if idle else step


class Pupil:
    def __init__(self, plan):
        classroom = site.classrooms().start("9B")
        self.taught = teach(classroom, replace(plan, steps=tuple(map(quick, plan.steps))))
        self.phone = Phone(classroom.register.code, "Ada")
        present(self.taught, [self.phone])

    def do(self, action, **fields):
        assert self.phone.do(action, **fields) is None

    def slot(self, step):
        return self.taught.slot([self.phone.pupil.id], step.id)

    def told(self, mood):
        said = BeautifulSoup(self.phone.page, "html.parser").select(".step-said")
        assert said[-1]["data-mood"] == mood, said[-1].text
        return words(said[-1])

    def take(self, step):
        self.do("lesson_go", step=step.id)
        assert step.title in words(self.phone.page)
        if step.reveals:
            assert self.taught.step(step.reveals).why in words(self.phone.page)
        if step.asks:
            getattr(self, step.kind, self.answer)(step)

    def answer(self, step):
        right, wrong = step.examples()
        hints = set()
        for value in wrong:
            self.do("send", step=step.id, value=value)
            hints.add(self.told("wrong").partition("”. ")[2])
            assert not self.slot(step).score
        assert len(hints - {TRY_AGAIN, getattr(step, "hint", "")}) == len(wrong)
        self.do("send", step=step.id, value=right[0])
        if step.is_prediction:
            assert not step.why or step.why not in words(self.phone.page)

    def lab(self, step):
        if not step.has_goal:
            return
        (right,), wrong = step.examples()
        assert wrong or step.own_card
        for example, mood in [*((each, "wrong") for each in wrong), (right, "right")]:
            # The bench refuses to move a control that the step has fixed.
            bench = bench_of(step, self.slot(step))
            start, changes = bench.brief.start, json.loads(example)
            if "card" in changes:  # It stands for the card on trial, with other numbers.
                changes["card"]["title"] = start.made.title
            bench.change(bench.kind.spelling.changed(start, changes))
            bench.result(timeout=120)
            settled(lambda: 'data-over="true"' in self.phone.page)
            self.told(mood)

    def card(self, step):
        draft = field(self.phone.page, "[name=draft]")
        self.do("save", draft=draft, card={"title": "Magpie", **CARDS[step.card]})

    def game(self, step):
        controls = step.for_teacher(self.taught)
        controls.act("step_lay", {})
        assert "Table 1" in words(self.phone.page)
        controls.act("step_finish", {})
        settled(lambda: self.phone.page and self.slot(step).state == "done")


@pytest.mark.slow
@every_lesson
def test_wrong_answers_get_their_own_hints_and_right_ones_earn_every_mark(plan):
    pupil = Pupil(plan)
    for step in plan.steps:
        pupil.take(step)
    pupil.do("lesson_finish")
    checked = [step for step in plan.steps if step.out_of and not step.marked_by_hand]
    assert [pupil.slot(step).score for step in checked] == [step.out_of for step in checked]
    assert plan.credit in words(pupil.phone.page)


@pytest.mark.parametrize("name", shipped())
def test_its_file_has_no_mistake_and_reads_as_a_teachers_would(name):
    assert repr(read_plan((FOLDER / f"{name}.toml").read_bytes())) == repr(shipped()[name])


@every_lesson
def test_it_fits_a_period_and_ends_with_something_to_mark(plan):
    last = plan.steps[-1]
    assert plan.minutes == 20 if "twenty minutes" in plan.title else 35 <= plan.minutes <= 40
    assert plan.subject
    assert plan.aims
    assert plan.notes
    assert last.marked_by_hand
    assert "One mark each" in last.model


@every_lesson
def test_screens_are_short_and_each_prediction_is_revealed_later(plan):
    for number, step in enumerate(plan.steps):
        assert len(step.text.split()) <= 60, step.id
        assert bool(step.picture) == bool(step.picture_words), step.id
        assert "interaction" not in step.text
        if step.is_prediction and step.key():
            assert step.id in [later.reveals for later in plan.steps[number + 1 :]]


def test_every_picture_is_used():
    used = {step.picture for plan in shipped().values() for step in plan.steps}
    assert used - {""} == shipped_pictures().keys()
