"""A pupil's device is sent no answer key, no unrevealed result and nobody else's work.

Most of these change a secret and find that not a byte of the page does, so a key could not hide
in a class name, an attribute or the order of the choices either.
"""

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablegames_widgets import site
from tablegames_widgets.lessons.plans import shipped
from tablegames_widgets.lessons.pupil import pupil_pages
from tablegames_widgets.lessons.steps import Choose, Number, Write
from tablegames_widgets.lessons.steps.verdicts import Verdict
from tests.lessons.sample import PLAN, teach
from tests.widgets.phones import Phone

pytestmark = pytest.mark.slow

PLANS = {"sample": PLAN, **shipped()}
every_lesson = pytest.mark.parametrize("plan", PLANS.values(), ids=PLANS)


@pytest.fixture
def classroom():
    return site.classrooms().start("9B")


def with_another_key(step):
    step = replace(step, notes="Other notes.")
    match step:
        case Choose():
            rights = [choice.right for choice in step.choices]
            moved = zip(step.choices, [*rights[1:], rights[0]], strict=True)
            choices = tuple(replace(each, right=right, hint="Another.") for each, right in moved)
            return replace(step, choices=choices, why="Another.")
        case Number() if step.answer is not None:
            others = {"why": "Another.", "hint": "Another.", "wrong": ()}
            return replace(step, answer=3 * step.answer + 7, within=step.within + 1, **others)
        case Write():
            return replace(step, model="Another.", wrong=())
    return step


def with_other_secrets(plan, present):
    """Every key from this step on, every prediction's that it does not reveal, and what is next."""
    at, earned = plan.index(present.id), {step.reveals for step in plan.steps}
    told = {step.reveals for step in plan.steps[: at + 1]}
    steps = [
        with_another_key(step) if index >= at or step.id in earned - told else step
        for index, step in enumerate(plan.steps)
    ]
    steps[at + 1 :] = [replace(step, title="Other", text="Other") for step in steps[at + 1 :]]
    return replace(plan, steps=tuple(steps), notes="Other notes.")


def sent_to(phone, taught):
    """Its page, and the page that it can download."""
    download = pupil_pages(taught, [phone.pupil.id], for_pupil=True).data.decode()
    return phone.page + download.rpartition("</style>")[2]


def is_question(step):
    return isinstance(step, Choose | Number | Write)


def steps_of(phone, taught):
    """As the pupil comes to each. She makes her predictions, and answers nothing else."""
    for step in taught.plan.steps:
        assert phone.do("lesson_go", step=step.id) is None
        if step.is_prediction:
            yield step
            assert phone.do("send", value=step.examples()[0][0]) is None
        yield step


@every_lesson
def test_a_page_does_not_depend_on_a_key_that_has_not_been_earned(classroom, plan):
    taught, phone = teach(classroom, plan), Phone(classroom.register.code, "Ada")
    for step in steps_of(phone, taught):
        if is_question(step) or not step.asks:  # A lab or a game moves on between two looks.
            before = phone.page
            assert f'id="step-{step.id}"' in before
            taught.edit(with_other_secrets(plan, step))
            assert phone.page == before, step.id
            taught.edit(plan)


@every_lesson
def test_no_secret_words_are_on_a_page_or_in_its_download(classroom, plan):
    taught, phone = teach(classroom, plan), Phone(classroom.register.code, "Ada")
    told = set()
    for step in steps_of(phone, taught):
        told.add(step.reveals)
        sent = sent_to(phone, taught)
        text = " ".join((sent + BeautifulSoup(sent, "html.parser").text).split())
        secrets = [words for each in plan.steps if each.id not in told for words in each.secrets()]
        secrets += filter(None, (plan.notes, *(each.notes for each in plan.steps)))
        assert [words for words in secrets if " ".join(words.split()) in text] == [], step.id
        assert classroom.id not in sent, "It opens the class's projector."
        if step.reveals and (result := plan.step(step.reveals).explanation()):
            assert " ".join(result.split()) in text


@every_lesson
def test_a_page_does_not_depend_on_another_pupils_work(classroom, plan):
    taught, code = teach(classroom, plan), classroom.register.code
    phone, other = Phone(code, "Ada"), Phone(code, "Benedikta").pupil.id
    for step in steps_of(phone, taught):
        before, slot = phone.page, taught.slot([other], step.id)
        slot.type("Her own draft")
        right = step.examples()[0] if is_question(step) else ()
        slot.record("Her own words", Verdict("wrong", "Her own hint"), *right[:1])
        taught.comment(other, "Her own comment", step.id)
        taught.pick(step.id, other)
        assert "Her own" not in sent_to(phone, taught)
        if is_question(step):
            assert phone.page == before, step.id


def test_a_reveal_shows_the_classs_votes_but_no_name_and_nobodys_writing(classroom):
    taught, code = teach(classroom), classroom.register.code
    phone, other = Phone(code, "Ada"), Phone(code, "Benedikta").pupil.id
    for step, value in (("likeliest", "12"), ("rolls", "4321"), ("explain", "Her own words")):
        taught.slot([other], step).send(value)
        taught.hold(step)
        taught.reveal(step)
        assert phone.page
    received = "".join(phone.received)
    assert "4,321" in received
    assert "Benedikta" not in received
    assert "Her own words" not in received


def test_a_device_cannot_ask_its_way_to_a_result(classroom):
    taught, phone = teach(classroom), Phone(classroom.register.code, "Ada")
    taught.hold("", "rolls")
    for step in PLAN.ids:
        for action in ("lesson_go", "send", "type", "lesson_finish", "reveal", "teach_reveal"):
            phone.do(action, step=step, value="7")
    assert taught.progress(phone.pupil.id).seen == ("dice", "likeliest", "rolls")
    assert PLAN.step("likeliest").why not in "".join(phone.received)
    assert taught.slot([phone.pupil.id], "explain").words == ""
