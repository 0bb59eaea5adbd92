from playwright.sync_api import expect

from tablegames_widgets import site
from tests.browser.access import by_keyboard, faults
from tests.browser.driving import button, downloaded, eventually, join, open_menu

NAMES = [f"Pupil Number{number}" for number in range(27)]
BACKUPS = """Object.entries(localStorage).filter(([key]) => key.endsWith('.backups'))
    .flatMap(([, list]) => JSON.parse(list)).length"""


def test_a_lesson_from_roster_to_deletion_and_back(server, visit):
    page = visit(server.page_url("class"))
    page.get_by_label("Name of the class", exact=True).fill("9B")
    assert not faults(page)
    button(page, "Start a class").click()
    page.locator("#roster").fill("\n".join(NAMES))
    button(page, "Check these names").click()
    expect(page.get_by_role("heading", name="Check your list")).to_be_visible()
    assert not faults(page)
    button(page, "Add 27 pupils").click()
    expect(page.get_by_role("heading", name="27 pupils")).to_be_visible()
    classroom = site.classrooms().open(page.url.partition("id=")[2])
    projector = visit(server.url(f"tablegames/class/{classroom.id}"))
    phone = join(server, visit, classroom.register.code, "Zed")
    expect(projector.get_by_text("Zed")).to_be_visible()
    assert not faults(page) + faults(projector) + faults(phone)

    button(page, "Next: choose a game").click()
    expect(page.get_by_role("heading", name="4 tables of 5 and 2 tables of 4")).to_be_visible()
    assert not faults(page)
    button(page, "Start playing").click()
    expect(page.locator(".class-table").nth(5)).to_be_in_viewport(ratio=1)
    expect(page.locator(".pupil.connected")).to_contain_text("Zed")
    expect(page.locator("tg-waited").first).not_to_have_text("0:00")
    expect(projector.get_by_role("heading", name="Table 6")).to_be_in_viewport()
    open_menu(page, "Timer for all")
    assert not faults(page) + faults(projector)

    pupil = page.locator(".pupil").first
    by_keyboard(page, pupil)
    expect(page.get_by_role("dialog")).to_be_focused()
    assert not faults(page)
    page.keyboard.press("Escape")
    expect(pupil).to_be_focused()

    button(page, "Pause all").click()
    expect(projector.get_by_role("heading", name="Paused")).to_be_visible()
    assert not faults(page) + faults(phone)
    button(page, "Carry on, everyone").click()
    expect(button(page, "Pause all")).to_be_visible()

    classroom.refresh()
    table = next(iter(classroom.tables().values()))
    table.refresh()
    while not table.match.over:
        seat = table.match.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, next(iter(table.game.bots))), table.at)
    button(page, "What they wrote").click()
    expect(page.locator(".writings")).to_have_count(1)
    assert not faults(page)

    button(page, "The tables").click()
    address = page.get_by_role("link", name="Open table 2").get_attribute("href")
    panel = visit(server.origin + address, beside=page)
    eventually(lambda: panel.locator("tg-backup").count() and panel.evaluate(BACKUPS) == 2)
    panel.goto("about:blank")
    page.bring_to_front()
    button(page, "Finish").click()
    button(page, "Project the summary").click()
    for screen in (page, projector):
        expect(screen.get_by_role("heading", name="Still playing")).to_have_count(5)
        assert not faults(screen)
    download = downloaded(page, button(page, "Download everything"))
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete this class").click()
    expect(projector.get_by_role("main")).to_contain_text("That class is not on this server.")
    assert not faults(projector)
    eventually(lambda: page.evaluate(BACKUPS) == 0)

    page.get_by_label("Restore from a download").set_input_files(download)
    expect(page.locator(".class-table .pupil")).to_have_count(28)
