"""The pages that every game shares, driven through Diagnostic Ward."""

import re

from playwright.sync_api import expect

from tests.browser.access import announced, by_keyboard, faults
from tests.browser.driving import (
    button,
    downloaded,
    first_move,
    key_in,
    lay_table,
    open_menu,
    play_moves,
    point_in_log,
    press,
)


def panel_of(server, visit, table):
    return visit(server.page_url("ward", table=table.id))


def test_from_the_home_page_to_a_move_and_a_refresh_in_mid_act(server, visit):
    page = visit(server.home)
    page.get_by_role("link", name="Play Diagnostic Ward").click()
    page.get_by_label("Name of player 2").fill("<b>Zoë</b>")
    button(page, "Start the game").click()
    play_moves(page, 3)
    assert "token" not in page.url
    at, step = point_in_log(page), page.locator(".step").inner_text()
    field = page.locator("[data-by] :is(input[type=text], textarea)").first
    field.fill("half a thou")

    page.reload()
    assert point_in_log(page) == at
    assert page.locator(".step").inner_text() == step
    expect(field).to_have_value("half a thou")
    expect(page.locator(".stage")).to_contain_text("<b>Zoë</b>")
    expect(page.locator(".jp-InputArea:visible, .jp-MarkdownCell")).to_have_count(0)

    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="<b>Zoë</b>").click()
    assert point_in_log(page) == at


def download_a_save_and_open_it_after_a_wrong_file(server, page):
    stage = page.locator(".stage").inner_text()
    open_menu(page, "More")
    save = downloaded(page, button(page, "Download a save"))

    page.goto(server.page_url("ward"))
    upload = page.get_by_label("Open a save file")
    cut_short = {"name": "a.json", "mimeType": "text/json", "buffer": save.read_bytes()[:200]}
    upload.set_input_files(cut_short)
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    assert not faults(page)
    upload.set_input_files(save)
    expect(page.locator(".stage")).to_have_text(stage, use_inner_text=True)


def test_undo_redo_a_double_click_and_a_save_on_a_page_that_loads_no_plotly(server, visit):
    table = lay_table("ward")
    page = panel_of(server, visit, table)
    play_moves(page, 2)
    rolled = page.locator(".stage").inner_html()
    press(page, button(page, "Undo"))
    expect(page.locator(".step")).to_contain_text("took back a roll")
    press(page, button(page, "Redo"))
    assert page.locator(".stage").inner_html() == rolled

    first_move(page).dblclick(delay=120)
    page.wait_for_timeout(500)
    table.refresh()
    assert sum(not entry.automatic for entry in table.match.log) == 3

    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert any("anywidget" in name for name in loaded)
    assert not any("plotly" in name for name in loaded)
    expect(page.locator(".panel")).to_have_attribute("data-at", table.at)
    download_a_save_and_open_it_after_a_wrong_file(server, page)


def test_typing_survives_a_change_from_elsewhere_and_a_pause_blanks_the_projector(server, visit):
    table = lay_table("ward")
    page = panel_of(server, visit, table)
    field = page.locator("[data-by] :is(input[type=text], textarea)").first
    field.press_sequentially("A troll")
    table.set_timer(5)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    page.keyboard.type(" in love")
    expect(field).to_have_value("A troll in love")
    at = point_in_log(page)
    page.keyboard.press("Enter")
    expect(page.locator(".panel")).not_to_have_attribute("data-at", at)
    expect(page.locator(".stage")).to_contain_text("A troll in love")

    with page.expect_popup() as popup:
        page.locator(".toolbar a.primary").click()
    projector = popup.value
    expect(projector.locator(".stage")).to_contain_text("Ada")
    open_menu(page, "Timer")
    button(page, "2 minutes").click()
    expect(projector.get_by_role("timer")).to_have_text(re.compile(r"1:\d\d"))
    button(page, "Safety pause").click()
    expect(projector.get_by_role("heading", name="Paused")).to_be_visible()
    assert not faults(page) + faults(projector)
    assert "Ada" not in projector.content()
    button(page, "Carry on").click()
    expect(projector.locator(".stage")).to_contain_text("Ada")

    tools = projector.locator(".projector-tools")
    projector.emulate_media(reduced_motion="reduce")
    for pointed_at, opacity in ((tools, "1"), (projector.locator(".stage"), "0")):
        pointed_at.hover()
        expect(tools).to_have_css("opacity", opacity)


def test_the_toolbar_works_by_keyboard_and_never_drops_the_focus(server, visit):
    page = panel_of(server, visit, lay_table("ward"))
    open_menus, focused = page.locator(".menu[open]"), page.locator(".panel :focus")
    for name in ("Timer", "Players", "Phones", "More"):
        summary = page.locator(".menu > summary", has_text=name)
        by_keyboard(page, summary)
        page.keyboard.press("Tab")
        expect(open_menus.locator(".card :focus")).to_have_css("outline-style", "solid")
        assert not faults(page)
        page.keyboard.press("Escape")
        expect(open_menus).to_have_count(0)
        expect(summary).to_be_focused()

    by_keyboard(page, page.locator("#timer-menu > summary"))
    by_keyboard(page, button(page, "5 minutes"))
    expect(page.locator("#timer-menu > summary")).to_be_focused()
    key_in(page, first_move(page))
    expect(focused).to_have_count(1)
    key_in(page, button(page, "Undo"))
    expect(button(page, "Undo")).to_be_disabled()
    expect(page.locator(".step:focus-within")).to_have_count(1)


def test_announcements_are_sentences_and_none_is_said_twice(server, visit):
    page = visit(server.url(f"tablegames/watch/{lay_table('ward').id}"))
    expect(page.locator(".stage")).to_be_visible()
    parts = ("Ada wins!", "", "Round 2", "Ada wins!")
    html = "".join(f"<p data-announce>{part}</p>" for part in parts)
    page.locator(".tg").evaluate("(root, html) => root.tablegames.show(html)", html)
    assert announced(page) == "Ada wins! Round 2."


def test_the_look_and_the_wording_switch_last_through_a_refresh(server, visit):
    page = visit(server.home)
    size = "element => parseFloat(getComputedStyle(element).fontSize)"
    before = page.locator(".home").evaluate(size)
    switch = page.get_by_role("switch", name="School wording")
    for control in (button(page, "Larger text"), button(page, "Light or dark"), switch):
        control.click()
    expect(switch).to_be_checked()
    page.reload()
    expect(switch).to_be_checked()
    assert page.locator(".home").evaluate(size) > before
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    switch.click()
    expect(switch).not_to_be_checked()


def test_a_long_page_scrolls_down_and_never_sideways_on_a_phone(server, visit):
    page = visit(server.page_url("ward"), size=(360, 740))
    page.locator(".about").hover()
    page.mouse.wheel(500, 5000)
    expect(page.get_by_text("Open a save file")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
