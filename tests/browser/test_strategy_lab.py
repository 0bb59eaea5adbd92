from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.driving import button, open_menu


def test_a_strategy_is_written_mended_run_and_stopped(server, visit):
    page = visit(server.page_url("strategies"))
    box = page.get_by_label("Your strategy, in Python")
    box.fill("def mine(me):")
    box.press_sequentially("\nwhile True:\npass")
    button(page, "Run").click()
    expect(page.locator(".note[role=alert]")).to_contain_text("go on for ever")
    expect(box).to_have_value("def mine(me):\n    while True:\n        pass")
    assert not faults(page)

    box.fill("def mine(me):\n    return me.choices[0]")
    page.get_by_label("Games").first.select_option("100000")
    page.get_by_label("Seed").fill("42")
    button(page, "Run").click()
    expect(page.locator(".standings")).to_contain_text("of 100,000 games, seed 42")
    button(page, "Stop").click()
    expect(button(page, "Run")).to_be_visible()
    expect(page.locator(".standings tbody tr")).to_have_count(4)
    page.get_by_text("What can I write?").click()
    open_menu(page, "Start from")
    assert not faults(page)

    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("document.documentElement.scrollWidth <= 360")
