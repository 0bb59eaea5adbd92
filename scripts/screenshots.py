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
from tablegames.engine import Match, SeatId
from tablegames.storage.table import Table
from tablegames_widgets import site
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.lessons.plans import shipped
from tablegames_widgets.lessons.projector.projection import Projection
from tablegames_widgets.lessons.taught.class_lessons import ClassLessons
from tablegames_widgets.registry import BOARDS, LABS, PLAYTESTS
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

    def read(self, path: str) -> Page:
        self.teacher.goto(self.server.url(f"tablegames/{path}?token={self.server.token}"))
        return self.teacher

    def project(self, path: str) -> Page:
        self.read(path).locator(".projector").wait_for()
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
    yield "editor-step", press(studio.teacher, "Shuffle and deal")
    yield "ward-settings", studio.open("settings")
    yield "ward-setting", press(studio.teacher, "Copy and edit")
    yield "classes", studio.open("class")


def papers(studio: Studio) -> Scenes:
    for path in ("help", "worksheet/chaos", "notes/chaos", "rules/surgeon"):
        yield path.partition("/")[0], studio.read(path)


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
    studio.join(classroom)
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
    yield "answers", press(studio.teacher, "Answers")
    yield "mark-book", press(studio.teacher, "Mark book")
    for phone in phones:
        phone.close()
    taught.hold("meetings")
    yield "slide", studio.project(f"class/{classroom.id}")
    Projection(taught).show_picture("meetings", on=True)
    yield "slide-answers", studio.teacher


def steps(studio: Studio) -> Scenes:
    classroom = new_class()
    taught = ClassLessons(classroom).start(shipped()["game-design"])
    pupil, projector = studio.join(classroom), studio.project(f"class/{classroom.id}")
    for kind, step in {type(step).__name__.lower(): step for step in taught.plan.steps}.items():
        taught.hold(step.id)
        pupil.locator(f"#step-{step.id}").wait_for()
        yield f"step-{kind}", pupil
        yield f"slide-{kind}", projector


def labs(studio: Studio) -> Scenes:
    for notebook in ("lab", "playtest", "strategies", "balance", "auction", "rerun", "cards"):
        yield notebook, studio.open(notebook)
    press(studio.open("rerun"), "Try an example").locator(".finding").wait_for()
    yield "rerun-example", studio.teacher


def handouts(studio: Studio) -> Scenes:
    for lab in (LABS["box"], PLAYTESTS["surgeon"]):
        classroom = new_class()
        pupil = studio.join(classroom)
        Handouts(classroom, LABS).start(lab.name)
        yield f"{lab.name}-handout", studio.open("class", id=classroom.id)
        press(studio.teacher, "Hand it out")
        yield f"{lab.name}-pupil", pupil
    for name, roll in zip(PUPILS, "63", strict=False):
        if name != PUPILS[0]:
            press(studio.knock(classroom.register.code), name)
        press(pupil, "Roll that cures").get_by_role("slider").fill(roll)
        pupil.locator(".real[data-topic=own]").wait_for()
    yield "wall", press(press(studio.teacher, f"Project {PUPILS[0]}"), "Add beside")
    yield "side-by-side", studio.project(f"class/{classroom.id}")


def game(name: str, studio: Studio) -> Scenes:
    yield f"{name}-setup", studio.open(name)
    yield f"{name}-panel", press(studio.teacher, "Start the game")
    classroom = new_class()
    pupil = studio.join(classroom)
    press(studio.open("class", id=classroom.id), "Next: choose a game")
    press(press(studio.teacher, BOARDS[name].game.title), "Start playing")
    yield f"{name}-phone", pupil
    classroom.refresh()
    ada = classroom.register.pupils[0]
    table = classroom.tables()[ada.table]
    yield f"{name}-projector", studio.project(f"watch/{table.id}")
    play_on(table, ada.seat)
    yield f"{name}-later-phone", pupil
    yield f"{name}-later-projector", studio.teacher
    yield f"{name}-later-panel", studio.open(name, table=table.id)


def play_on(table: Table, seat: SeatId) -> None:
    """As bots would, to that seat's last go in the first three quarters of the game."""
    rehearsal = Match(table.game, table.match.setup, table.match.seed)
    rehearsal.play_out()
    early = rehearsal.log[: len(rehearsal.log) * 3 // 4]
    stop = max(at for at, entry in enumerate(early) if entry.seat == seat and not entry.automatic)
    with table.store.transaction():
        while table.match.position < stop:
            entry = rehearsal.log[table.match.position]
            table.play(entry.seat, entry.move, table.at)


GROUPS: dict[str, Callable[[Studio], Scenes]] = {
    **{group.__name__: group for group in (door, papers, joining, lesson, steps, labs, handouts)},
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
