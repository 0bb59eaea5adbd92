import re

import pytest
from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.classroom.paper import printout
from tests.browser.access import faults
from tests.classroom.classes import class_of


def press(page, name):
    page.bring_to_front()
    page.get_by_role("button", name=name).first.click()


def test_a_handout_goes_round_the_class_and_survives_a_restore(server, visit, tmp_path):
    classroom = site.classrooms().start("Handouts")
    classroom.enrol(["Ada"])
    classroom.change(activity="handout")
    teacher = visit(server.page_url("class"))
    press(teacher, "Handouts")
    teacher.get_by_label("The rules").fill("half-typed")
    press(teacher, "Duel")
    expect(teacher.locator("[name='cells.black']")).to_have_value("60")
    press(teacher, "Hand it out")

    phone = visit(server.url(f"join?code={classroom.register.code}"), size=(360, 740))
    expect(phone.get_by_role("heading", name="Tap your name")).to_be_visible()
    assert not faults(phone)
    press(phone, "Ada")
    phone.get_by_label("Per cent chance to destroy red").fill("40")
    phone.keyboard.press("Enter")
    expect(phone.locator(".handout-changes")).to_contain_text("→ 40%")
    press(phone, "Hand it in")
    expect(phone.locator(".handout-result")).to_contain_text("wins more often")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    teacher.bring_to_front()
    file = {
        "name": "Ben.txt",
        "mimeType": "text/plain",
        "buffer": b"black + red -> destroy black 9%",
    }
    teacher.get_by_label("Add a pupil’s rule file").set_input_files(file)
    names = teacher.locator(".handout-chart .name")
    expect(names).to_have_text(["Original", "Ada", "Ben"])

    press(teacher, "Finish")
    with teacher.expect_download() as download:
        press(teacher, "Download everything")
    download.value.save_as(tmp_path / "class.zip")
    site.classrooms().delete(classroom)
    teacher.goto(server.page_url("class"))
    teacher.get_by_label("Restore from a download").set_input_files(tmp_path / "class.zip")
    expect(names).to_have_text(["Original", "Ada", "Ben"])


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_no_paper_spills_on_to_another_page(visit, size):
    page = visit("about:blank")
    for game, seats, number, pages in (("ward", 6, 0, 2), ("ward", 8, 1, 2), ("leader", 2, 0, 4)):
        classroom = class_of(game, tables=2, seats=seats, unfinished=2)
        page.set_content(printout(classroom, game, number).data.decode())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == pages
        assert not faults(page)
