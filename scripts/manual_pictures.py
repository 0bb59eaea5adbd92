"""Take the manual's pictures again, by teaching the first lesson to a made-up class.

python -m scripts.manual_pictures
"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from scripts.screenshots import PUPILS, Scenes, Studio, open_studio, press
from tablegames.games import GAMES
from tablegames.storage.saves import read_save
from tablegames.ward.content import sample_case
from tablegames_widgets import site
from tablegames_widgets.lessons.steps.choose import Choose
from tablegames_widgets.lessons.taught.class_lessons import ClassLessons
from tablegames_widgets.lessons.taught.taught import Taught
from tablegames_widgets.pages.invitation import choose_address

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
LAPTOP, PHONE = (1280, 720), (360, 740)
STEPS_DONE = (5, 12, 15, 4, 13, 5, 12, 5, 15, 9, 13, 5)
STUCK = 3
ON_A_SCHOOL_NETWORK = "192.168.1.5:8866"  # Only shown: the phones here use the server's own.
PALETTES = {"joining": (96, Image.Quantize.MEDIANCUT)}  # The usual way draws its glow as rings.
PATIENCE_MS = 120_000
WRITTEN = (
    "With chance, the same start can end differently, like the dish. We can still know the odds.",
    "Chaos has no luck in it. 300 and 301 started close, and the gap kept doubling.",
    "With chance, the same start ends any way. With chaos a tiny change grows, like the twins.",
)


def sized(page: Page, size: tuple[int, int]) -> Page:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    return page


def joined(studio: Studio, code: str, name: str) -> Page:
    browser = studio.teacher.context.browser
    assert browser is not None
    phone = sized(browser.new_page(), PHONE)
    phone.set_default_timeout(PATIENCE_MS)
    phone.goto(studio.server.url(f"join?code={code}"))
    phone.get_by_label("Your name").fill(name)
    return press(phone, "Join")


def work_through(taught: Taught, pupil: str, place: int) -> None:
    """Each pupil gets so far. Some slip first, and one is stuck at the first checked question."""
    for step in taught.plan.steps[: STEPS_DONE[place]]:
        taught.sitting((pupil,)).go(step.id)
        if isinstance(step, Choose):
            right, *wrong = (each.text for each in sorted(step.choices, key=lambda c: not c.right))
            tries = [*wrong, wrong[0]] if place == STUCK else [*wrong[: place % 3], right]
            for choice in tries[-2:][:1] if step.predict else tries:
                taught.slot((pupil,), step.id).send(choice)


def first_lesson(studio: Studio) -> Scenes:
    teacher = sized(studio.teacher, LAPTOP)
    choose_address(ON_A_SCHOOL_NETWORK)
    yield "home", studio.open("home")
    yield "lessons", press(studio.open("lessons"), "Science")
    teacher.get_by_label("Teach: Chaos or chance?").click()
    with teacher.context.expect_page() as opened:
        teacher.get_by_role("link", name="Open the projector").click()
    projector = sized(opened.value, LAPTOP)
    classroom = site.classrooms().open(projector.url.rpartition("/")[2])
    phones = [joined(studio, classroom.register.code, name) for name in PUPILS]
    yield "joining", projector
    yield "phone", phones[0]

    classroom.refresh()
    taught = ClassLessons(classroom).current
    assert taught is not None
    pupils = [pupil.id for pupil in classroom.register.pupils]
    for place, pupil in enumerate(pupils):
        work_through(taught, pupil, place)
    yield "grid", teacher

    taught.hold("explain")
    for pupil, words in zip(pupils, WRITTEN, strict=False):
        taught.slot((pupil,), "explain").send(words)
    teacher.wait_for_timeout(1500)
    yield "marking", press(teacher, "Answers")


def games(studio: Studio) -> Scenes:
    lab = studio.open("lab")
    for _ in range(3):
        press(lab, "Next change")
    yield "dish", lab

    sample = read_save(sample_case(), GAMES)
    while "treatment" not in sample.match.waiting.step:
        sample.match.undo()
    table = site.tables().resume(sample)
    yield "tracker", studio.project(f"watch/{table.id}")


def main() -> None:
    with open_studio() as studio:
        studio.teacher.context.set_default_timeout(PATIENCE_MS)
        for scenes in (first_lesson, games):
            for name, page in scenes(studio):
                page.wait_for_timeout(2000)
                taken = page.screenshot(style=".projector::before { display: none }")
                picture = Image.open(io.BytesIO(taken)).convert("RGB")
                small = picture.quantize(*PALETTES.get(name, (256, Image.Quantize.FASTOCTREE)))
                small.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
