from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.driving import button, downloaded


def test_all_three_experiments_by_clicks(server, visit):
    page = visit(server.page_url("rerun"))
    finding = page.locator(".finding")
    button(page, "Try an example").wait_for()
    assert not faults(page)
    button(page, "Try an example").click()
    expect(finding).to_contain_text("Seed 1")

    chance = page.locator(".rule-list input").first
    chance.fill("30")
    chance.press("Enter")
    expect(finding).to_contain_text("30% instead of")
    chance.fill("150")
    chance.press("Enter")
    expect(page.locator(".tg-refusal")).to_contain_text("150")
    expect(chance).to_have_value("30")

    button(page, "Move a card").click()
    button(page, "Add an extra card").click()
    expect(finding).to_contain_text("an extra card in the brain on turn 1")
    organ = page.locator(".card-move").first.get_by_label("organ")
    organ.select_option("liver")
    expect(finding).to_contain_text("an extra card in the liver on turn 1")
    # As on a page that was drawn before another device changed the turn.
    organ.evaluate("""select => {
        select.add(new Option("testes2", "testes2", false, true));
        select.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    expect(page.locator(".tg-refusal")).to_contain_text("On turn 1 there is no")
    expect(organ).to_have_value("liver")

    page.reload()
    expect(finding).to_contain_text("30% instead of")
    assert not faults(page)
    assert "card in the liver" in downloaded(page, button(page, "CSV")).read_text("utf-8")

    button(page, "Chaos or noise?").click()
    page.get_by_label("Extra cell: colour").select_option("red")
    expect(finding).to_contain_text("one extra cell (red in")
    expect(page.get_by_label("Twin dishes").locator("canvas").first).to_be_visible()

    page.get_by_role("button", name="Sweep", exact=True).click()
    page.get_by_label("Second thing").select_option("cards")
    expect(page.locator("[name='second.high']")).to_have_value("6")
    button(page, "Run the sweep").click()
    expect(page.locator(".heat-map td[title]").first).to_be_visible()
    button(page, "Stop").click()
    expect(finding).to_contain_text("of the 49 points")
    assert not faults(page)

    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("document.documentElement.scrollWidth <= 360")
