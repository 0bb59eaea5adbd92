from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.driving import button


def test_a_card_is_playtested_tweaked_and_compared(server, visit):
    page = visit(server.page_url("balance", card="seagull"))
    page.get_by_text("Games, players and seed").click()
    page.get_by_label("Games").select_option("200")
    for _ in range(2):
        page.get_by_label("Steal VP: more").click()
    expect(page.locator(".balance-face")).to_contain_text("3 VP")
    button(page, "Playtest this card").click()
    expect(page.locator(".playtest-title")).to_have_text("Seagull: stronger")

    page.get_by_label("Mana cost: more").click()
    page.get_by_label("Games").select_option("5000")
    button(page, "Playtest this card").click()
    expect(page.locator(".playtest")).to_contain_text("of 5,000 games")
    button(page, "Stop").click()
    expect(page.locator(".balance-tries tbody tr")).to_contain_text(["stopped early", "stronger"])
    assert not faults(page)

    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("document.documentElement.scrollWidth <= 360")
    page.goto(page.get_by_text("Guide to making cards").evaluate("link => link.href"))
    expect(page.get_by_role("heading", name="Keywords")).to_be_visible()
