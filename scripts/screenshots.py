"""Photograph every kind of screen at three sizes, light and dark, with a contact sheet of each.

python -m scripts.screenshots FOLDER [GROUP ...]
"""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page

from tablegames.classroom import Classroom
from tablegames_widgets import site
from tablegames_widgets.lessons.plans import shipped
from tablegames_widgets.lessons.taught.class_lessons import ClassLessons
from tablegames_widgets.registry import BOARDS
from tests.browser.harness import Server, chromium
from tests.browser.socket_phone import SocketPhone

SIZES = ((1024, 768), (1366, 768), (360, 740))
THEMES = ("light", "dark")
PUPILS = ("Ada", "Ben", "Cy", "Dev", "Elif", "Femi", "Gus", "Hana", "Ivo", "Jo", "Kit", "Leo")
TRIES = (["16000"], ["2500", "16000"], ["3000"], ["16000"], ["5", "32", "50"])

Scenes = Iterator[tuple[str, Page]]


@dataclass
class Studio:
    server: Any
    teacher: Page
    pupil: Page

    def open(self, notebook: str, **query: str) -> Page:
        self.teacher.goto(self.server.page_url(notebook, **query))
        self.teacher.locator(".tg-screen > *").first.wait_for()
        return self.teacher

    def project(self, path: str) -> Page:
        self.teacher.goto(self.server.url(f"tablegames/{path}?token={self.server.token}"))
        self.teacher.locator(".projector").wait_for()
        return self.teacher

    def knock(self, code: str = "") -> Page:
        self.pupil.context.clear_cookies()
        self.pupil.goto(self.server.url(f"join?code={code}"))
        return self.pupil

    def join(self, classroom: Classroom) -> Page:
        return press(self.knock(classroom.register.code), PUPILS[0])


@contextmanager
def open_studio() -> Iterator[Studio]:
    """On a server of its own, with an empty data folder."""
    with tempfile.TemporaryDirectory() as data, chromium() as browser:
        os.environ[site.DATA_DIR] = data
        server = Server(data)
        try:
            yield Studio(server, *(browser.new_page(reduced_motion="reduce") for _ in range(2)))
        finally:
            server.stop()


def press(page: Page, name: str) -> Page:
    page.get_by_role("button", name=name).first.click()
    page.wait_for_timeout(500)
    return page


def new_class() -> Classroom:
    classroom = site.classrooms().start("9B")
    classroom.enrol(PUPILS)
    return classroom


def door(studio: Studio) -> Scenes:
    yield "home", studio.open("home")
    yield "lessons", studio.open("lessons")
    studio.teacher.locator(".lesson-offer summary").first.click()
    yield "editor", press(studio.teacher, "Copy and edit")
    yield "ward-settings", studio.open("settings")
    yield "ward-setting", press(studio.teacher, "Copy and edit")
    yield "classes", studio.open("class")


def joining(studio: Studio) -> Scenes:
    classroom = new_class()
    yield "code", studio.knock()
    yield "name", studio.knock(classroom.register.code)
    yield "waiting", studio.join(classroom)
    yield "pupils", studio.open("class", id=classroom.id)
    yield "welcome", studio.project(f"class/{classroom.id}")
    yield "choose-a-game", press(studio.open("class", id=classroom.id), "Next: choose a game")
    yield "tables", press(studio.teacher, "Start playing")
    yield "class-projector", studio.project(f"class/{classroom.id}")


def lesson(studio: Studio) -> Scenes:
    classroom = new_class()
    taught = ClassLessons(classroom).start(shipped()["stimulation"])
    pupil = studio.join(classroom)
    taught.hold("meeting", "short-duel")
    phones = [SocketPhone(studio.server.url("join"), classroom.register.code) for _ in PUPILS[1:]]
    for place, (phone, each) in enumerate(zip(phones, classroom.register.pupils[1:], strict=True)):
        phone.do("join", pupil=each.id)
        phone.do("lesson_go", step="meetings")
        for answer in TRIES[place % 5]:
            taught.slot((each.id,), "meetings").send(answer)
        if place % 5 < 2:
            phone.do("lesson_go", step="short-duel")
    yield "grid", studio.open("class", id=classroom.id)
    for phone in phones:
        phone.close()
    taught.hold("meetings")
    yield "slide", studio.project(f"class/{classroom.id}")
    for step in ("meeting", "meetings", "short-duel", "watch-short", "advice"):
        taught.hold(step)
        pupil.locator(f"#step-{step}").wait_for()
        yield f"step-{step}", pupil


def labs(studio: Studio) -> Scenes:
    for notebook in ("lab", "playtest", "strategies", "balance", "auction", "rerun", "cards"):
        yield notebook, studio.open(notebook)


def game(name: str, studio: Studio) -> Scenes:
    yield f"{name}-setup", studio.open(name)
    yield f"{name}-panel", press(studio.teacher, "Start the game")
    classroom = new_class()
    pupil = studio.join(classroom)
    press(studio.open("class", id=classroom.id), "Next: choose a game")
    press(press(studio.teacher, BOARDS[name].game.title), "Start playing")
    yield f"{name}-phone", pupil
    classroom.refresh()
    table = next(iter(classroom.tables()))
    yield f"{name}-projector", studio.project(f"watch/{table}")


GROUPS: dict[str, Callable[[Studio], Scenes]] = {
    **{group.__name__: group for group in (door, joining, lesson, labs)},
    **{name: partial(game, name) for name in BOARDS},
}


def photograph(page: Page, stem: Path) -> None:
    """The contact sheet has a row for each theme."""
    sheet = Image.new("RGB", (sum(width + 12 for width, _ in SIZES), 780 * len(THEMES)), "grey")
    left = 0
    page.wait_for_timeout(1000)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for row, theme in enumerate(THEMES):
            page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            page.wait_for_timeout(150)
            page.screenshot(path=(path := f"{stem}-{width}-{theme}.png"))
            sheet.paste(Image.open(path), (left, 780 * row))
        left += width + 12
    sheet.save(f"{stem}.png")
    page.set_viewport_size({"width": SIZES[0][0], "height": SIZES[0][1]})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS)}; by default all")
    asked = parser.parse_args()
    groups = [GROUPS[name] for name in asked.groups or GROUPS]
    asked.folder.mkdir(parents=True, exist_ok=True)
    with open_studio() as studio:
        for group in groups:
            for name, page in group(studio):
                photograph(page, asked.folder / name)


if __name__ == "__main__":
    main()
