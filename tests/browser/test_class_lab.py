"""A lab from the home page to the projector, with a pupil and a pair who have only the code."""

from playwright.sync_api import expect

from tablegames_widgets import site
from tests.browser.access import faults
from tests.browser.driving import button


def test_a_class_tries_a_lab_and_the_teacher_projects_it(server, visit):
    teacher = visit(server.page_url("home"), size=(1366, 768))
    button(teacher, "The living lab").click()
    teacher.get_by_role("textbox", name="Question").fill("Who wins?")
    classroom = site.classrooms().all()[0]
    code = classroom.register.code
    ada = visit(server.url(f"join?code={code}"), size=(360, 740))
    ada.get_by_role("switch", name="Two of us").click()
    expect(ada.locator("#name")).to_contain_text("the other next")
    for name, label in (("Ada", "Your name"), ("Ben", "partner’s name")):
        ada.get_by_role("textbox", name=label).fill(name)
        ada.keyboard.press("Enter")
    expect(ada.locator("main")).to_contain_text("getting a lab ready")
    assert not faults(teacher)
    button(teacher, "Hand it out").click()

    cy = visit(server.url(f"join?code={code}"))
    cy.get_by_role("textbox", name="Your name").fill("Cy")
    cy.keyboard.press("Enter")
    expect(teacher.locator("#not-started")).to_contain_text("Ada & Ben, Cy")
    for device, cards in ((ada, "5"), (cy, "4")):
        device.get_by_role("slider", name="Stimulation cards").fill(cards)
    assert ada.evaluate("document.documentElement.scrollWidth") == 360
    expect(teacher.locator(".handout-tiles .handout-changes")).to_contain_text(["→ 5", "→ 4"])

    projector = visit(server.url(f"tablegames/class/{classroom.id}"))
    expect(projector.get_by_role("heading", name="Who wins?")).to_be_visible()
    button(teacher, "The chart").click()
    expect(projector.locator(".handout-chart .handout-changes")).to_have_count(2)
    expect(projector.locator(".invitation-line")).to_be_in_viewport(ratio=1)
    assert not faults(projector)
    button(teacher, "Project Cy").click()
    button(projector, "Step").click()
    expect(projector.locator(".dish")).not_to_have_attribute("data-state", "start")
    button(teacher, "Ada & Ben 1 try").click()
    expect(teacher.get_by_role("dialog")).to_contain_text("Try 2")
    assert not faults(teacher)
