"""Towers in a real browser: a whole game by clicking what is lit, and a phone."""

from playwright.sync_api import expect

from tablegames.towers import Room
from tablegames.towers.moves import Build, Stop
from tablegames_widgets import site
from tests.browser.driving import button, first_move, join, lay_table, press

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
    '.tow-table, .tow-side, .tow-table [data-fit]')]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className)"""


def test_a_whole_game_at_one_screen_from_the_auction_to_the_prices(server, visit):
    table = lay_table("towers", ("Ada", "Ben"))
    panel = visit(server.page_url("towers", table=table.id))
    for name, bid in (("Ada", 2), ("Ben", 1)):
        button(panel, f"I am {name}").click()
        press(panel, panel.get_by_role("button", name=f"Bid {bid}", exact=True))
    expect(panel.locator(".auction-sale")).to_contain_text("went to Ada for 2 stamina")

    hand_over, over = button(panel, "I am "), button(panel, "Play again")
    lit = panel.locator("button.tow-place.lit")
    while not over.is_visible():
        if hand_over.count():
            hand_over.first.click()
        press(panel, lit.first if lit.count() else first_move(panel))

    track = visit(server.url(f"tablegames/watch/{table.id}"), beside=panel)
    table.refresh()
    view = table.match.view()
    expect(track.locator(".tow-place.room")).to_have_count(sum(map(len, view.columns)))
    dearest = track.locator(".auction-prices tbody tr").first
    expect(dearest).to_contain_text(view.lots[view.sales[0].lot].title)
    assert track.evaluate(OVERFLOWING) == []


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
    most.tap()
    expect(climb).to_contain_text("Sure")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    press(phone, climb)
    press(phone, phone.get_by_role("group", name=name[me]).get_by_label("Less stamina"))
    press(phone, button(phone, "Done: carry on"))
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
    press(phone, button(phone, "Add this room"))
    table.refresh()
    held = [room for seat in name for room in table.match.view(seat).hand]
    assert [room.feature for room in held if room.title == "Attic"] == ["toll"]
