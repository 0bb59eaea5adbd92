"""Things that tests do at any game's panel."""

import time

from playwright.sync_api import expect

from tablegames.engine import seat_ids
from tablegames.games import GAMES
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tests.browser.access import by_keyboard


def lay_table(game, names=("Ada", "Ben", "Cy", "Di"), seed=1, **options):
    rules = GAMES[game]
    setup = rules.setup(seat_ids(len(names)), **options)
    return site.tables().start(rules, setup, seats_named(names), seed=seed)


def point_in_log(page):
    return page.locator("[data-at]").first.get_attribute("data-at")


def press(page, control):
    """Click something that changes the log, and wait until the page shows it."""
    before = point_in_log(page)
    control.click()
    expect(page.locator("[data-at]").first).not_to_have_attribute("data-at", before)


def key_in(page, control):
    """As `press`, by keyboard alone."""
    before = point_in_log(page)
    by_keyboard(page, control)
    expect(page.locator("[data-at]").first).not_to_have_attribute("data-at", before)


def first_move(page):
    moves = "button[data-action=play], form[data-action=play] button:not([type=button])"
    return page.locator("[data-by]").locator(moves).locator("visible=true").first


def play_moves(page, count):
    for _ in range(count):
        press(page, first_move(page))


def button(page, name):
    return page.get_by_role("button", name=name)


def open_menu(page, name):
    page.locator("details.menu > summary", has_text=name).click()


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()


def eventually(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.1)


def join(server, visit, code, name, **options):
    """A new phone that has scanned the code and typed a name."""
    phone = visit(server.url(f"join?code={code}"), size=(360, 740), has_touch=True, **options)
    phone.get_by_role("textbox", name="Your name").fill(name)
    button(phone, "Join").click()
    expect(phone.locator(".phone[data-at], #waiting")).to_be_visible()
    return phone
