"""Towers in a real browser: a whole game by keyboard, and a phone."""

from playwright.sync_api import expect

from tablegames.towers import Room
from tablegames.towers.moves import Build, Stop
from tablegames_widgets import site
from tests.browser.access import by_keyboard, faults
from tests.browser.auction_tables import overflowing, play_on, show_hands
from tests.browser.driving import button, join, key_in, lay_table, press


def test_a_whole_game_at_one_screen_by_keyboard_from_the_auction_to_the_prices(server, visit):
    table = lay_table("towers", ("Ada", "Ben"))
    panel = visit(server.page_url("towers", table=table.id))
    by_keyboard(panel, panel.get_by_text("to bid in private"))
    by_keyboard(panel, button(panel, "I am Ada"))
    key_in(panel, panel.get_by_role("button", name="Bid 2", exact=True))
    show_hands(panel, 1)
    expect(panel.locator(".auction-sale")).to_contain_text("went to Ada for 2 stamina")

    lit, stop = panel.locator("button.tow-place.lit"), button(panel, "End turn")
    while not stop.count():
        play_on(panel, lit)
    play_on(panel, stop)
    while not button(panel, "Play again").is_visible():
        play_on(panel, lit)

    track = visit(server.url(f"tablegames/watch/{table.id}"), beside=panel)
    table.refresh()
    view = table.match.view()
    expect(track.locator(".tow-place.room")).to_have_count(sum(map(len, view.columns)))
    dearest = track.locator(".auction-prices tbody tr").first
    expect(dearest).to_contain_text(view.lots[view.sales[0].lot].title)
    assert overflowing(track, ".tow-table, .tow-side, .tow-table [data-fit]") == []


def test_a_phone_builds_buys_a_sure_climb_applies_free_text_and_writes_a_room(server, visit):
    rooms = tuple(Room(f"r{n}", f"Loft {n}", text="Lose a stamina.") for n in range(40))
    table = lay_table("towers", ("Ada", "Ben"), sharing="shuffle", writing=True, rooms=rooms)
    name = {"s1": "Ada", "s2": "Ben"}
    me, rival = table.match.view().order
    code = site.classrooms().around(table).register.code
    phone = join(server, visit, code, name[me])

    card = phone.locator("button.tow-card").last
    card.tap()
    expect(card).to_have_attribute("aria-pressed", "true")
    title = card.locator("bdi").inner_text()
    button(phone, "Build in column 2").press("Enter")
    climb = button(phone, "Climb:")
    expect(climb).to_contain_text(title)
    expect(climb).to_contain_text("in 6")
    stamina = table.match.view().pieces[me].stamina
    most = phone.locator(".tow-spend button").last
    spent = int(most.text_content().split()[-1])
    by_keyboard(phone, most)
    expect(climb).to_contain_text("Sure")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    press(phone, climb)
    assert not faults(phone)
    key_in(phone, phone.get_by_role("group", name=name[me]).get_by_label("Less stamina"))
    key_in(phone, button(phone, "Done: carry on"))
    expect(phone.locator(".tow-me")).to_contain_text(f"{stamina - spent - 1} stamina")
    press(phone, button(phone, "End turn"))

    table.refresh()
    table.play(rival, Build(table.match.view(rival).hand[0].id, 0), table.at)
    table.play(rival, Stop(), table.at)
    phone.get_by_label("Name").fill("x" * 61)
    phone.get_by_label("Feature").select_option("toll")
    button(phone, "Add this room").tap()
    expect(phone.locator(".tg-refusal")).to_contain_text("at most 60")
    table.play(rival, Stop(), table.at)
    expect(phone.get_by_label("Name")).to_have_value("x" * 61)
    phone.get_by_label("Name").fill("Attic")
    key_in(phone, button(phone, "Add this room"))
    table.refresh()
    held = [room for seat in name for room in table.match.view(seat).hand]
    assert [room.feature for room in held if room.title == "Attic"] == ["toll"]
