"""Surgeon Races in a real browser: a whole race at one screen, with the track following."""

from playwright.sync_api import expect

from tablegames.surgeon.moves import Throw
from tablegames_widgets import site
from tests.browser.access import by_keyboard, faults
from tests.browser.driving import button, join, key_in, lay_table

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
    '.surgeon-track, .surgeon-lanes, .surgeon-track [data-fit]')]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className)"""


def test_a_whole_race_from_the_set_up_with_a_class_s_own_patients_and_cards(server, visit):
    panel = visit(server.page_url("surgeon"))
    panel.get_by_text("Your own patients and cards").click()
    panel.get_by_label("Your patients").fill("\n".join(f"<b>Guest {n}: ill" for n in range(3)))
    panel.get_by_label("Your cards").fill("Shortcut: take a cure\n" * 4)
    panel.locator("[name='house.patients']").fill("3")
    panel.locator("[name='house.cards']").fill("1")
    panel.locator("[name='options.tie_break']").select_option("coin")
    assert not faults(panel)
    by_keyboard(panel, button(panel, "Start the game"))
    expect(panel.locator(".aloud")).to_contain_text("<b>Guest")
    expect(panel.locator(".panel")).not_to_contain_text("Shortcut")

    by_keyboard(panel, button(panel, "Look at my cards"))
    key_in(panel, button(panel, "Play Shortcut"))
    for _ in range(4):
        key_in(panel, button(panel, "More cures").first)
    assert not faults(panel)
    key_in(panel, button(panel, "Done: carry on"))
    expect(panel.locator(".surgeon-hand")).to_have_count(0)
    while not button(panel, "Race again").is_visible():
        expect(panel.locator("#surgeon-go")).to_be_focused()
        key_in(panel, panel.locator("#surgeon-go"))
    expect(panel.locator(".step:focus-within")).to_have_count(1)

    with panel.expect_popup() as opened:
        panel.get_by_role("link", name="Race track").click()
    track = opened.value
    expect(track.get_by_role("heading", name="Player 1 wins!")).to_be_visible()
    assert track.evaluate(OVERFLOWING) == []


def test_a_phone_plays_its_own_hand_and_a_secret_sign(server, visit):
    table = lay_table("surgeon", ("Ada", "Ben"), patients=1, jail_free_weight=0, drugs_weight=0)
    phone = join(server, visit, site.classrooms().around(table).register.code, "Ada")
    key_in(phone, button(phone, "Play Miss A Turn on Ben"))
    expect(phone.locator(".surgeon-news")).to_contain_text("Nobody even rolled")
    expect(phone.locator("#controls:focus-within")).to_have_count(1)
    assert not faults(phone)
    key_in(phone, button(phone, "Paper"))
    table.refresh()
    table.play("s2", Throw("rock"), table.at)
    expect(phone.get_by_role("heading", name="Ada wins!")).to_be_visible()
