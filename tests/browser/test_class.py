from playwright.sync_api import expect

from tablegames_widgets import site
from tests.browser.driving import button, downloaded, eventually, join

NAMES = [f"Pupil Number{number}" for number in range(27)]
BACKUPS = "JSON.parse(localStorage['tablegames.backups'] ?? '[]').length"


def test_a_lesson_from_roster_to_deletion_and_back(server, visit):
    page = visit(server.page_url("class"))
    page.get_by_label("Name of the class").fill("9B")
    button(page, "Start a class").click()
    page.locator("#roster").fill("\n".join(NAMES))
    button(page, "Add these names").click()
    expect(page.get_by_role("heading", name="27 pupils")).to_be_visible()
    classroom = site.classrooms().open(page.url.partition("id=")[2])
    projector = visit(server.url(f"tablegames/class/{classroom.id}"))
    join(server, visit, classroom.register.code, "Zed")
    expect(projector.get_by_text("Zed")).to_be_visible()

    button(page, "Next: choose a game").click()
    expect(page.get_by_role("heading", name="6 tables: 4 of 5 and 2 of 4")).to_be_visible()
    button(page, "Start playing").click()
    expect(page.locator(".class-table").nth(5)).to_be_in_viewport(ratio=1)
    expect(page.locator(".pupil.connected")).to_contain_text("Zed")
    expect(page.locator("tg-waited").first).not_to_have_text("0:00")
    expect(projector.get_by_role("heading", name="Table 6")).to_be_in_viewport()
    button(page, "Pause all").click()
    expect(projector.get_by_role("heading", name="Paused")).to_be_visible()
    button(page, "Carry on, everyone").click()

    address = page.get_by_role("link", name="Open table 1").get_attribute("href")
    panel = visit(server.origin + address, beside=page)
    eventually(lambda: panel.locator("tg-backup").count() and panel.evaluate(BACKUPS))
    panel.goto("about:blank")
    page.bring_to_front()
    button(page, "Finish").click()
    download = downloaded(page, button(page, "Download everything"))
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete this class").click()
    expect(projector.get_by_text("That class is not on this server.")).to_be_visible()
    eventually(lambda: page.evaluate(BACKUPS) == 0)

    page.get_by_label("Restore from a download").set_input_files(download)
    expect(page.locator(".class-table .pupil")).to_have_count(28)
