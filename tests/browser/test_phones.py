"""Whole games from phones, with no token and no kernel."""

import json
import re
from itertools import accumulate

from markupsafe import Markup
from playwright.sync_api import expect

from tablegames.leader import Rules
from tablegames.leader.body import COLOURS
from tablegames_widgets import site
from tablegames_widgets.web import printable
from tests.browser.access import faults
from tests.browser.driving import button, join, lay_table, open_menu, point_in_log, press
from tests.browser.socket_phone import edited
from tests.browser.test_leader import location, tab, touch
from tests.browser.test_ward import MOVES

KEEP_THE_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.lastSocket = this; }
}"""


def under_a_thumb(phone, control):
    """Large enough, and clear of the bar at the bottom without scrolling."""
    box, bar = control.bounding_box(), phone.locator(".thumb-bar").bounding_box()
    return (
        min(box["width"], box["height"]) >= 44
        and 0 <= box["y"] <= bar["y"] - box["height"]
        and phone.evaluate("document.documentElement.scrollWidth") == 360
    )


def test_a_facilitator_a_projector_and_four_phones_play_a_ward_case(server, visit):
    table = lay_table("ward", [""] * 4, short_scenes=True)
    table.set_timer(10)
    panel = visit(server.page_url("ward", table=table.id))
    open_menu(panel, "Phones")
    button(panel, "Get a join code").click()
    code = panel.locator(".join-code").inner_text()
    assert panel.locator(".toolbar").bounding_box()["height"] < 60, "It has wrapped."
    projector = visit(server.url(f"tablegames/watch/{table.id}"))
    expect(projector.locator(".invitation svg")).to_be_in_viewport(ratio=1)
    assert not faults(panel) + faults(projector)

    phones = [join(server, visit, code, name) for name in ("Mo", "Priya", "Tom", "<b>Zed")]
    mo, priya, tom, zed = phones
    expect(projector.locator(".invitation-line")).to_contain_text(code)
    expect(projector.locator(".invitation")).to_have_count(0)
    expect(mo.locator(".ward-role")).to_contain_text("You are the patient")
    expect(zed.locator("h1")).to_have_text("<b>Zed")

    button(zed, "Table").click()
    expect(zed.locator(".stage")).to_be_in_viewport(ratio=1)
    zed.get_by_label("Enlarge").check()
    assert zed.locator(".stage").bounding_box()["width"] > 600
    open_menu(zed, "More")
    assert not faults(zed)
    button(zed, "My seat").click()

    button(tom, "Safety pause").click()
    for page in (projector, *phones):
        expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    assert tom.locator("main").inner_html() == mo.locator("main").inner_html()
    button(mo, "ready to carry on").click()
    expect(mo.locator(".tg-refusal")).to_contain_text("Whoever paused")
    assert not faults(mo)
    tom.reload()
    button(tom, "ready to carry on").click()

    mo.goto("about:blank")
    expect(panel.locator("#phones-menu li", has_text="Mo")).to_contain_text("away")
    open_menu(panel, "Phones")
    panel.get_by_label("Who is the patient?").fill("A tired troll")
    press(panel, button(panel, "Admit the patient"))
    mo.goto(server.url("join"))
    expect(mo.locator(".ward-notes")).to_contain_text("A tired troll")

    table.use_real_dice(True)
    priya.get_by_label("What is the cause?").fill("Beans")
    press(priya, button(priya, "Propose it"))
    priya.get_by_label("Roll 1 die").fill("4")
    press(priya, button(priya, "Use these dice"))
    expect(zed.locator(".ward-notes")).to_contain_text("Priya says Beans")
    expect(zed.locator(".ward-dice")).to_contain_text("= 4")
    table.use_real_dice(False)

    by_seat, clicks = dict(zip(table.match.setup.seats, phones, strict=True)), 0
    while not table.match.over:
        phone = by_seat[table.match.waiting.seats[0]]
        expect(phone.locator(".phone")).to_have_attribute("data-at", table.at)
        choices = phone.locator(MOVES)
        choice = choices.nth(clicks % choices.count())
        assert under_a_thumb(phone, choice), table.match.state.step
        press(phone, choice)
        table.refresh()
        clicks += 1
    for page in (panel, projector):
        expect(page.locator(".ward-now")).to_contain_text("Case closed")
    expect(tom.locator(".ward-ending")).to_have_count(4)

    tom.once("dialog", lambda dialog: dialog.accept())
    button(tom, "Next case").click()
    expect(priya.locator(".ward-role")).to_contain_text("You are the patient")
    expect(projector.locator(".ward-now")).to_contain_text("Priya opens with a teaser")


def test_a_wrong_code_is_refused_above_the_keyboard(server, visit):
    phone = visit(server.url("join"), size=(360, 740))
    phone.get_by_label("The code on the board").fill("NOCODE")
    phone.keyboard.press("Enter")
    refusal = phone.get_by_role("alert")
    expect(refusal).to_contain_text("No class has that code")
    assert refusal.bounding_box()["y"] < 200
    assert not faults(phone)
    phone.keyboard.press("Escape")
    expect(refusal).to_have_count(0)


def test_two_phones_play_leader_one_drops_out_and_neither_is_sent_a_secret(server, visit):
    table = lay_table("leader", ["", ""], rules=Rules.parse("black + red -> destroy black 37.5%"))
    code = site.classrooms().around(table).register.code
    frames = {}

    def overheard(url, **options):
        page = visit("about:blank", **options)
        heard = frames[page] = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: heard.append(f)))
        page.add_init_script(KEEP_THE_SOCKET)
        page.goto(url)
        return page

    def pages_sent(phone):
        sent = [frame["html"] for frame in map(json.loads, frames[phone]) if "html" in frame]
        return list(accumulate(sent, edited))

    ada, ben = (join(server, overheard, code, name) for name in ("Ada", "Ben"))
    for phone, guess in ((ada, "43.21"), (ben, "12.34")):
        tab(phone, "Guesses")
        phone.get_by_label("Per cent chance to destroy black").fill(guess)
        phone.keyboard.press("Enter")
        expect(phone.locator(".pair[aria-current=true]")).to_contain_text(guess[:2])
        tab(phone, "Orders")

    for turn in range(1, 6):
        expect(ada.locator(".turn")).to_contain_text(f"Turn {turn} of 5")
        expect(ben.locator(".order-form")).to_be_visible()
        expect(ben.locator(".phone")).to_have_attribute("data-at", point_in_log(ada))
        before = len(pages_sent(ben))
        touch(ada, "Brain", "Liver")
        expect(location(ada, "Liver")).to_contain_text(f"+{10 * turn}")
        if turn == 2:
            ada.goto("about:blank")
            ada.goto(server.url("join"))
            expect(location(ada, "Liver")).to_contain_text("+20")
            with ada.expect_websocket() as again:
                ada.evaluate("lastSocket.close()")
            again.value.wait_for_event("framereceived")
        touch(ada, "Testes")
        button(ada, "cards").click()
        touch(ada, "Liver")
        expect(location(ada, "Liver")).to_contain_text("cards")
        assert len(set(pages_sent(ben)[before - 1 :])) == 1, "Her draft changed his page."
        assert under_a_thumb(ada, button(ada, "Send my orders"))
        press(ada, button(ada, "Send my orders"))

        expect(ben.locator(".rival")).to_contain_text("Ada has sent orders")
        expect(ben.locator(".marks > *")).to_have_count(0)
        button(ben, "Table").click()
        button(ben, "My seat").click()
        touch(ben, "Heart", "Lungs", "Heart")
        button(ben, "cards").click()
        touch(ben, "Lungs")
        expect(location(ben, "Lungs")).to_contain_text("cards")
        in_play = {phone: "".join(frames[phone]) for phone in (ada, ben)}
        press(ben, button(ben, "Send my orders"))

    hers = ("43.21", "→ Brain", "→ Liver", "→ Testes", "1 on Liver")
    his = ("12.34", "→ Heart", "→ Lungs", "1 on Lungs")
    for secrets, owner, other in ((hers, ada, ben), (his, ben, ada)):
        for secret in secrets:
            assert secret in in_play[owner]
            assert secret not in in_play[other]
        assert "37.5%" not in in_play[owner]
        assert table.id not in "".join(frames[owner])

    # No enemies ever met, so she holds three locations to his two.
    expect(ada.locator(".rival")).to_contain_text("You win!")
    expect(ben.locator(".rival")).to_contain_text("The virus wins")
    tab(ben, "Rules")
    expect(ben.locator(".notepad")).to_contain_text("37.5%")


def test_each_colour_of_cell_has_a_shape_of_its_own(visit):
    page = visit("about:blank")
    cell = Markup('<i class="game-leader cell cell-{}"></i>')
    cells = Markup().join(map(cell.format, COLOURS))
    page.set_content(printable("Cells", cells).decode())
    shapes = page.locator(".cell").evaluate_all(
        "cells => cells.map(cell => getComputedStyle(cell).getPropertyValue('--cell-shape'))"
    )
    assert len(set(shapes)) == 6


def test_better_and_worse_dice_differ_in_lightness(visit):
    page = visit("about:blank")
    die = Markup('<span class="game-ward ward-die {}"><svg class="die"><rect/></svg></span>')
    page.set_content(printable("Dice", die.format("better") + die.format("worse")).decode())
    fills = page.locator("rect").evaluate_all("all => all.map(one => getComputedStyle(one).fill)")
    better, worse = (sum(map(int, re.findall(r"\d+", fill))) / 3 for fill in fills)
    assert better - worse > 255 / 2
