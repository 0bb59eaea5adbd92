from playwright.sync_api import expect

from tests.browser.access import faults
from tests.browser.driving import button


def test_behind_the_token_a_strategy_is_written_mended_and_run(server, visit):
    page = visit(server.page_url("strategies"))
    button(page, "Write in Python").click()
    box = page.get_by_label("Your strategy, in Python")
    box.fill("def mine(me):")
    box.press_sequentially("\nwhile True:\npass")
    button(page, "Run").click()
    expect(page.locator(".bench-failure")).to_contain_text("go on for ever")
    expect(box).to_have_value("def mine(me):\n    while True:\n        pass")
    assert not faults(page)

    box.fill("def mine(me):\n    return me.choices[0]")
    button(page, "Run").click()
    expect(page.locator(".standings tbody tr")).to_have_count(4)
