"""Save our Leader in Chromium."""

import csv

from playwright.sync_api import expect

from tablegames.leader import Rules, moves
from tests.browser.access import announced, by_keyboard, faults, tab_to
from tests.browser.driving import button, downloaded, key_in, lay_table, press

RULES = "black + red -> destroy black 37%\n"
PHONE = (360, 740)


def location(page, name):
    return page.locator("button.tag").filter(has=page.get_by_text(name, exact=True))


def touch(page, *names):
    for name in names:
        location(page, name).click()


def tab(page, name):
    page.locator(".tabs").get_by_role("button", name=name).click()


def upload_rules(page):
    page.get_by_label("Rule set").select_option("file")
    page.get_by_label("Rule file").set_input_files(
        {"name": "ours.txt", "mimeType": "text/plain", "buffer": RULES.encode()}
    )


def spills(page, selector):
    """Whether anything that matches has more in it than it shows."""
    return page.locator(selector).evaluate_all(
        """all => all.some(each => each.scrollHeight > each.clientHeight + 1
                               || each.scrollWidth > each.clientWidth + 1)"""
    )


def test_two_players_at_one_screen_play_a_mystery_to_its_reveal(server, visit):
    page = visit(server.page_url("leader"))
    page.get_by_label("Name of player 1").fill("Ada")
    page.get_by_label("Name of player 2").fill("Ben")
    upload_rules(page)
    button(page, "Start the game").click()

    for turn in range(1, 6):
        button(page, "I am Ada").click()
        touch(page, "Brain", "Liver")
        if turn == 3:
            button(page, "Split green").click()
            touch(page, "Colon")
            page.get_by_label("How many green go to the colon").fill("4")
            expect(location(page, "Colon")).to_contain_text("+4")
            page.reload()
            expect(page.locator(".hand-over")).to_be_visible()
            expect(page.locator(".order-form")).to_have_count(0)
            button(page, "I am Ada").click()
            expect(location(page, "Liver")).to_contain_text("+26")
            expect(button(page, "Still to place: yellow")).to_be_disabled()
            tab(page, "Guesses")
            tab_to(page, page.get_by_label("Per cent chance to destroy black"))
            page.keyboard.type("10\n")
            expect(page.locator(".pair[aria-current=true]")).to_contain_text("10%")
            button(page, "More chance to destroy black").dblclick()
            expect(page.locator(".pair[aria-current=true]")).to_contain_text("50%")
            assert not faults(page)
            tab(page, "Orders")
            button(page, "Grow a Pair").click()
        touch(page, "Testes")
        expect(button(page, "Send my orders")).to_be_in_viewport(ratio=1)
        press(page, button(page, "Send my orders"))

        button(page, "I am Ben").click()
        expect(button(page, "Still to place: red, white, blue")).to_be_disabled()
        expect(page.locator(".marks > *")).to_have_count(0)
        touch(page, "Heart", "Lungs")
        page.locator(".order-form .heart > :not(.thread)").click()
        press(page, button(page, "Send my orders"))

    # No enemies ever met, so every cell is where it was sent.
    stage = page.locator(".leader-stage")
    expect(stage).to_contain_text("The leader is dead")
    expect(stage.locator(".tally")).to_contain_text("5 : 2")
    button(page, "The rules").click()
    expect(stage).to_contain_text("37%")
    button(page, "The guesses").click()
    expect(stage).to_contain_text("Ada: 2 of 2")
    assert not faults(page)
    button(page, "The orders").click()
    expect(stage.locator("tr").nth(3)).to_contain_text("Grow a Pair")

    with downloaded(page, button(page, "Reports as CSV")).open(encoding="utf-8-sig") as file:
        last = {row["location"]: row for row in csv.DictReader(file) if row["turn"] == "5"}
    assert (last["Colon"]["green"], last["Testes2"]["yellow"]) == ("4", "60")
    assert Rules.load(downloaded(page, button(page, "Rules as a file"))) == Rules.parse(RULES)


def test_one_player_takes_on_a_bot_by_keyboard_on_a_phone(server, visit):
    page = visit(server.page_url("leader"), size=PHONE)
    page.get_by_label("Mode").select_option("open")
    upload_rules(page)  # They destroy no antibody, so the bot cannot spoil the script.
    by_keyboard(page, button(page, "Be the doctor against a bot"))
    prompt = page.locator(".hand").get_by_role("status")
    for turn in range(1, 6):
        expect(prompt).to_have_text(f"Where do {10 * turn} red cells go?")
        heard = announced(page)
        for name in ("Brain", "Heart", "Lungs"):
            by_keyboard(page, location(page, name))
        expect(location(page, "Lungs")).to_contain_text(f"+{10 * turn}")
        assert announced(page) == heard
        assert f"Turn {turn} of 5." in heard
        if turn == 2:
            by_keyboard(page, button(page, "6 cards"))
            by_keyboard(page, location(page, "Heart"))
            expect(page.locator(".slip")).to_contain_text("1 on Heart")
            by_keyboard(page, button(page, "Preview the odds"))
            expect(page.locator(".news")).to_contain_text("chance that you lead")
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
            assert location(page, "Colon").bounding_box()["height"] >= 44
        if turn == 3:
            by_keyboard(page, button(page, "Castration").first)
            by_keyboard(page, button(page, "✕ Destroy"))
            by_keyboard(page, location(page, "Brain"))
            by_keyboard(page, page.locator(".slip").get_by_role("button", name="All").first)
            expect(location(page, "Brain")).to_contain_text("✕")
            assert not faults(page)
        if turn == 4:
            by_keyboard(page, page.locator(".tabs").get_by_role("button", name="Rules"))
            expect(page.locator(".notepad")).to_contain_text("37%")
            assert not spills(page, ".notepad .pair")
            by_keyboard(page, page.locator(".tabs").get_by_role("button", name="Orders"))
        key_in(page, button(page, "Send my orders"))
        assert page.evaluate("document.activeElement.closest('.step') !== null")
    expect(page.locator(".leader-stage")).to_contain_text("wins")


def test_sixteen_leaders_fit_the_projector(server, visit):
    table = lay_table("leader", [f"Pupil {n} with a long name" for n in range(32)], mode="open")
    page = visit(server.url(f"tablegames/watch/{table.id}"))
    for _ in range(5):
        table.play("facilitator", moves.Resolve(), table.at)
    expect(page.locator("h2")).to_contain_text("of 16 leaders saved")
    expect(page.locator(".leader-stage > header")).to_contain_text("Ties go to most cells")
    expect(page.locator(".beds > li")).to_have_count(16)
    assert not spills(page, "html, .leader-stage, .beds > li")
    assert not faults(page)
    table.show({"leader": 16})
    expect(page.locator("h2")).to_contain_text("No. 16")
    assert not spills(page, "html, .leader-stage, [data-fit]")


def test_thirty_two_names_fit_the_hand_over_list(server, visit):
    table = lay_table("leader", [f"Pupil {n}" for n in range(1, 33)], rules=Rules())
    for seat in table.match.waiting.seats:
        table.play(seat, table.match.bot_move(seat, "random"), table.at)
    page = visit(server.page_url("leader", table=table.id), size=(1024, 768))
    expect(button(page, "I am Pupil 32")).to_be_in_viewport(ratio=1, timeout=30_000)
    page.on("dialog", lambda dialog: dialog.accept())
    key_in(page, button(page, "Stop waiting"))
    expect(page.locator(".referee h2")).to_have_text("Turn 3 of 5")
