"""Questions, answered by hand on a small screen."""

from playwright.sync_api import expect

from tablegames_widgets import site
from tests.browser.access import faults
from tests.browser.driving import button, eventually
from tests.lessons.sample import teach

CLEAR_OF_THE_BAR = """() => document.querySelector(".step-said").getBoundingClientRect().bottom
  <= document.querySelector(".sitting-bar").getBoundingClientRect().top"""


def test_a_hint_comes_into_view_and_a_number_stays_as_it_was_typed(server, visit):
    classroom = site.classrooms().start("9B")
    taught = teach(classroom)
    taught.hold("doubles")
    page = visit(server.url(f"join?code={classroom.register.code}"), size=(360, 640))
    page.get_by_role("textbox", name="Your name").fill("Ada")
    button(page, "Join").click()
    page.get_by_text("An even total").click()
    button(page, "Check").click()
    expect(page.locator(".step-said")).to_contain_text("Half of all rolls are even.")
    eventually(lambda: page.evaluate(CLEAR_OF_THE_BAR))
    expect(page.get_by_role("radio", name="An even total")).to_be_checked()
    assert faults(page) == []

    taught.hold("rolls")
    box = page.get_by_role("textbox", name="Your number")
    box.press_sequentially("16 000\n")
    expect(page.locator(".step-said")).to_contain_text("Right!")
    expect(box).to_have_value("16 000")
