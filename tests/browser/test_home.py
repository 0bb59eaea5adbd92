"""The way in: choosing a game, watching a sample, and carrying on."""

from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.registry import BOARDS
from tests.browser.access import announced, faults
from tests.browser.driving import button, lay_table, point_in_log

MOST_CLICKS = 3
A_MOVE = ".step [data-by] :is([data-action=play], [data-action=draft]):visible"


def clicks_to_first_move(page):
    """From a game's set-up, by the page's most prominent button, until a move is on offer."""
    clicks = 0
    while not page.locator(A_MOVE).count():
        way_on = page.locator(":is(.setup, .hand-over) .primary").first.element_handle()
        way_on.click()
        way_on.wait_for_element_state("hidden")
        clicks += 1
    return clicks


def test_every_game_is_one_click_from_its_sample_and_three_from_its_first_move(server, visit):
    home = visit(server.home)
    for name, board in BOARDS.items():
        title = board.game.title
        card = home.get_by_role("article").filter(has=home.get_by_role("heading", name=title))
        for fact in (board.teaches, f"{board.players} players", f"{board.minutes} min"):
            expect(card).to_contain_text(fact)

        with home.context.expect_page() as opened:
            card.get_by_role("link", name="Play").click(modifiers=["ControlOrMeta"])
        page = opened.value
        page.bring_to_front()
        expect(button(page, "Start the game")).to_be_in_viewport(ratio=1)
        assert not faults(page)
        assert 1 + clicks_to_first_move(page) <= MOST_CLICKS, title
        page.goto(server.url(f"tablegames/rules/{name}"))
        assert not faults(page)
        page.close()

    button(card, "Sample").click()
    expect(button(home, "Next step of the sample")).to_be_in_viewport(ratio=1)
    expect(home.get_by_role("heading", level=1).first).to_have_text(title)
    at, said = point_in_log(home), announced(home)
    home.get_by_label("Play by itself").check()
    expect(home.locator(".panel")).not_to_have_attribute("data-at", at)
    expect(home.locator(".tg-announcer")).not_to_have_text(said)
    assert not faults(home)


def test_the_latest_class_and_table_and_the_three_ways_in_need_no_scrolling(server, visit):
    classroom, table = site.classrooms().start("Late on Friday"), lay_table("surgeon")
    page = visit(server.home)
    ways_in = page.get_by_role("navigation")
    for name, end in (
        ("Late on Friday", classroom.id),
        ("Surgeon Races", table.id),
        ("Teach a lesson", "open/lessons"),
        ("Run Ward", "open/ward"),
        ("Open the lab", "open/lab"),
    ):
        link = ways_in.get_by_role("link", name=name)
        expect(link).to_be_in_viewport(ratio=1)
        assert link.get_attribute("href").endswith(end)
    page.get_by_label("More: Save our Leader").click()
    expect(page.get_by_role("link", name="Rules of Save our Leader")).to_be_in_viewport(ratio=1)
    assert not faults(page)
    page.keyboard.press("Escape")

    page.set_viewport_size({"width": 360, "height": 740})
    assert page.locator(".masthead").bounding_box()["height"] < 60, "It has wrapped."
    page.get_by_text("Menu", exact=True).click()
    expect(page.get_by_role("switch", name="School wording")).to_be_in_viewport(ratio=1)
    assert not faults(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("switch")).to_have_count(0)
