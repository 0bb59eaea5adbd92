from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.driving import button, downloaded


def test_all_three_experiments_by_clicks(server, visit):
    page = visit(server.page_url("rerun"))
    finding = page.locator(".finding")
    button(page, "Try an example").click()
    expect(finding).to_contain_text("of 1,000 runs")

    page.locator(".meeting input").first.fill("30")
    expect(finding).to_contain_text("30% instead of")
    expect(page.locator(".organs .js-plotly-plot").nth(5)).to_be_visible()
    button(page, "Move a card").click()
    button(page, "Add an extra card").click()
    expect(finding).to_contain_text("an extra card in the brain on turn 1")
    page.locator(".settings form").last.get_by_label("organ").select_option("liver")
    expect(finding).to_contain_text("an extra card in the liver on turn 1")
    page.reload()
    expect(finding).to_contain_text("30% instead of")
    expect(finding).to_contain_text("an extra card in the liver on turn 1")
    expect(page.locator(".organs .js-plotly-plot").nth(5)).to_be_visible()
    assert not faults(page)
    assert '"brain","after"' in downloaded(page, button(page, "CSV")).read_text("utf-8")

    button(page, "Chaos or noise?").click()
    page.get_by_label("Extra cell: colour").select_option("red")
    expect(finding).to_contain_text("one extra cell (red in")

    button(page, "Sweep").click()
    page.get_by_label("Second thing").select_option("cards")
    page.locator("[name='second.high']").fill("10")
    page.locator("[name='first.steps']").fill("21")
    button(page, "Run the sweep").click()
    expect(page.locator(".heat-map td[title]").first).to_be_visible()
    button(page, "Stop").click()
    expect(page.get_by_label("Sweeping")).to_have_count(0)
    expect(finding).to_contain_text("of the 147 points")
    assert not faults(page)

    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("document.documentElement.scrollWidth <= 360")
