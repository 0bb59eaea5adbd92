"""Dungeon Crawl in a real browser: a whole game by clicking what is lit, and a phone."""

from playwright.sync_api import expect

from tablegames_widgets import site
from tests.browser.driving import button, join, press
from tests.widgets.test_crawl_board import play_until, table_for

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
    '.crawl-table, .crawl-table .crawl-map, .crawl-table .crawl-panel')]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className)"""


def test_a_whole_crawl_at_one_screen_by_clicking_what_is_lit(server, visit):
    table = table_for(("Ada", "Ben"), locations_each=2)
    panel = visit(server.page_url("crawl", table=table.id))
    hand_over, again = button(panel, "I am"), button(panel, "Play again")
    lit, challenges = panel.locator("button.lit"), panel.locator("button.lit.uncleared")
    moves = lit.or_(button(panel, "Bid 0")).or_(button(panel, "Done: carry on"))

    expect(hand_over.first).to_be_visible()
    while not again.is_visible():
        if hand_over.count():
            hand_over.first.click()
            expect(moves.first).to_be_visible()
        if challenges.count():
            expect(challenges.first).to_contain_text("% chance")
        press(panel, challenges.first if challenges.count() else moves.first)

    table.refresh()
    assert any(tile.tries for tile in table.match.view().tiles)
    with panel.expect_popup() as opened:
        panel.get_by_role("link", name="Dungeon map").click()
    projector = opened.value
    expect(projector.locator(".crawl-room")).to_have_count(len(table.match.view().tiles) + 1)
    assert projector.evaluate(OVERFLOWING) == []
    panel.bring_to_front()
    button(panel, "Locations’ prices").click()
    expect(projector.get_by_role("columnheader", name="Price in menace")).to_be_visible()


def test_a_phone_places_by_keyboard_walks_by_touch_and_keeps_a_refused_card(server, visit):
    table = table_for(("Ada", "Ben"), writing=True)
    phone = join(server, visit, site.classrooms().around(table).register.code, "Ada")
    table.refresh()

    play_until(table, lambda view: view.step == "walk" and view.active == "s1")
    phone.locator("button.lit.uncleared").first.tap()
    expect(phone.locator(".crawl-news .die")).to_have_count(2)

    play_until(table, lambda view: view.step == "place" and view.asked == ("s1",))
    last = table.match.view("s1").hand[-1].card
    button(phone, last.title).and_(phone.locator("[aria-pressed]")).tap()
    expect(phone.get_by_text("Then a lit square")).to_contain_text(last.title)
    button(phone, "Place:").first.press("Enter")
    expect(phone.locator(".crawl-news")).to_contain_text(last.title)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    play_until(table, lambda view: view.step == "write")
    phone.get_by_label("Name").fill("<b>Custard Moat")
    phone.get_by_label("Skill").select_option("wits")
    phone.get_by_label("Difficulty").fill("99")
    button(phone, "Add this location").tap()
    expect(phone.locator(".tg-refusal")).to_contain_text("ifficulty")
    table.play("s2", table.game.read_move({"type": "pass"}), table.at)
    expect(phone.locator("[data-at]")).to_have_attribute("data-at", table.at)
    phone.get_by_label("Difficulty").fill("9")
    button(phone, "Add this location").press("Enter")
    expect(phone.locator(".card-face")).to_contain_text("<b>Custard Moat")
    expect(phone.locator(".card-face")).to_contain_text("Wits")
