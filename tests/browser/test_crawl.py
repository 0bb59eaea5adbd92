"""Dungeon Crawl in a real browser: a whole game by keyboard, and a phone."""

from playwright.sync_api import expect

from tablegames_widgets import site
from tests.browser.access import by_keyboard, faults
from tests.browser.auction_tables import overflowing, play_on, show_hands
from tests.browser.driving import button, join, key_in
from tests.widgets.test_crawl_board import play_until, table_for


def test_a_whole_crawl_at_one_screen_by_keyboard_with_no_hand_over(server, visit):
    table = table_for(("Ada", "Ben", "Cy"), locations_each=2, writing=True)
    panel = visit(server.page_url("crawl", table=table.id))
    show_hands(panel, 1, 3, 2)
    expect(panel.locator(".auction-sale")).to_contain_text("went to Ben for 3 health")
    expect(panel.get_by_role("spinbutton", name="Ada")).to_be_focused()
    expect(panel.get_by_role("spinbutton", name="Ada")).to_be_empty()

    lit, challenges = panel.locator("button.lit"), panel.locator("button.lit.uncleared")
    while not challenges.count():
        play_on(panel, lit)
    expect(challenges.first).to_contain_text("% chance")
    play_on(panel, panel.get_by_role("button", name="Rest End the turn"))
    while not button(panel, "Play again").is_visible():
        play_on(panel, challenges, lit, button(panel, "Done: carry on"), button(panel, "Pass"))

    table.refresh()
    assert any(tile.tries for tile in table.match.view().tiles)
    with panel.expect_popup() as opened:
        panel.get_by_role("link", name="Dungeon map").click()
    projector = opened.value
    expect(projector.locator(".crawl-room")).to_have_count(len(table.match.view().tiles) + 1)
    assert overflowing(projector, ".crawl-table, .crawl-table :is(.crawl-map, .crawl-panel)") == []
    panel.bring_to_front()
    button(panel, "Locations’ prices").click()
    expect(projector.get_by_role("columnheader", name="Price in menace")).to_be_visible()
    assert not faults(projector)


def test_a_phone_places_by_keyboard_walks_by_touch_and_keeps_a_refused_card(server, visit):
    table = table_for(("Ada", "Ben"), writing=True)
    phone = join(server, visit, site.classrooms().around(table).register.code, "Ada")
    table.refresh()

    play_until(table, lambda view: view.step == "walk" and view.active == "s1")
    phone.locator("button.lit.uncleared").first.tap()
    expect(phone.locator(".crawl-news .die")).to_have_count(2)

    play_until(table, lambda view: view.step == "place" and view.asked == ("s1",))
    last = table.match.view("s1").hand[-1].card
    by_keyboard(phone, button(phone, last.title).and_(phone.locator("[aria-pressed]")))
    expect(phone.get_by_text("Then a lit square")).to_contain_text(last.title)
    key_in(phone, button(phone, "Place:").first)
    expect(phone.locator(".crawl-news")).to_contain_text(last.title)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    play_until(table, lambda view: view.step == "write")
    phone.get_by_label("Name").fill("<b>Custard Moat")
    phone.get_by_label("Skill").select_option("wits")
    phone.get_by_role("combobox", name="Feature").select_option("toll")
    phone.get_by_label("A rule of your own").fill("Sing.")
    button(phone, "Add this location").tap()
    expect(phone.locator(".tg-refusal")).to_contain_text("not both")
    table.play("s2", table.game.read_move({"type": "pass"}), table.at)
    expect(phone.locator("[data-at]")).to_have_attribute("data-at", table.at)
    phone.get_by_role("combobox", name="Feature").select_option("none")
    key_in(phone, button(phone, "Add this location"))
    expect(phone.locator(".card-face")).to_contain_text("<b>Custard Moat")
    expect(phone.locator(".card-face")).to_contain_text("Wits")

    table.refresh()
    table.undo(table.at)
    expect(phone.get_by_label("Name")).to_have_value("<b>Custard Moat")
    expect(phone.get_by_label("Skill")).to_have_value("wits")
    expect(phone.get_by_label("A rule of your own")).to_have_value("Sing.")
