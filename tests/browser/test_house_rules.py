"""House rules in a real browser: from the set-up's steppers to a file, a table and its rules."""

from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.driving import button, downloaded


def test_rules_are_changed_downloaded_uploaded_played_and_read(server, visit):
    page = visit(server.page_url("surgeon"), size=(360, 740))
    button(page, "Roll that cures: more").dblclick()
    expect(page.get_by_label("Roll that cures", exact=True)).to_have_value("6")
    patients = page.get_by_label("Patients", exact=True)
    patients.fill("999")
    button(page, "Start the game").click()
    expect(page.locator("#house-patients")).to_contain_text("from 1 to 200, not 999")
    expect(patients).to_have_value("999")
    assert not faults(page)

    patients.fill("9")
    file = downloaded(page, button(page, "Download them"))
    page.get_by_role("button", name="The designer’s", exact=True).click()
    expect(patients).to_have_value("25")
    page.get_by_label("Upload a set").set_input_files(file)
    expect(patients).to_have_value("9")
    button(page, "Start the game").click()
    expect(page.locator(".house-folded")).to_contain_text("Patients: 9; Roll that cures: 6")

    rules = page.locator(".masthead a", has_text="Rules").get_attribute("href")
    page.goto(server.origin + rules)
    expect(page.locator("li mark").first).to_have_text("9 patients")
    assert not faults(page)
    page.goto(server.url("tablegames/rules/surgeon?cures_at=9"))
    expect(page.locator(".note")).to_contain_text("from 2 to 6, not 9")
    expect(page.locator("mark")).to_have_count(0)
