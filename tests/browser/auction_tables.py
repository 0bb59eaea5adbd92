"""Things that tests do at the panel of Dungeon Crawl or Towers."""

from playwright.sync_api import expect

from tests.browser.access import tab_to
from tests.browser.driving import button, key_in, point_in_log


def show_hands(panel, *bids):
    """Type every awaited bid and press Enter. Those not given are 0."""
    before, fields = point_in_log(panel), panel.get_by_role("spinbutton")
    tab_to(panel, fields.first)
    for bid in [*bids, 0, 0, 0, 0, 0][: fields.count()]:
        panel.keyboard.type(str(bid))
        panel.keyboard.press("Tab")
    panel.keyboard.press("Enter")
    expect(panel.locator("[data-at]").first).not_to_have_attribute("data-at", before)


def play_on(panel, *choices):
    """One move by keyboard: the bids, or else the first of these controls that is there."""
    if button(panel, "Sell").count():
        show_hands(panel)
    else:
        key_in(panel, next(choice for choice in choices if choice.count()).first)
    assert panel.evaluate("document.activeElement.closest('.step') !== null")


def overflowing(page, boxes):
    """The classes of whichever of these boxes, or the page, cannot hold its contents."""
    return page.evaluate(
        """(boxes) => [document.documentElement, ...document.querySelectorAll(boxes)]
          .filter((box) => box.scrollHeight > box.clientHeight + 1
                        || box.scrollWidth > box.clientWidth + 1)
          .map((box) => box.className)""",
        boxes,
    )
