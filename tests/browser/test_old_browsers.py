"""Chromium with the newer features taken away. `tests/floor` checks that we use no others."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import lay_table, open_menu

AGE = Path(__file__).with_name("old_browser.js")
SIZES = """() => [...document.querySelectorAll('.on-stage, .card-title, .card-words')]
  .map((each) => parseFloat(getComputedStyle(each).fontSize))"""


@pytest.fixture
def visit_aged(visit):
    def visit_aged(url, **options):
        page = visit("about:blank", **options)
        page.add_init_script(path=AGE)
        page.goto(url)
        page.wait_for_selector("html[data-aged] .tg-screen > *")
        return page

    return visit_aged


def test_a_voila_page_opens_and_its_menu_unfolds(server, visit_aged):
    page = visit_aged(server.page_url("home"), size=(360, 740))
    larger = page.get_by_role("button", name="Larger text")
    expect(larger).to_be_hidden()
    open_menu(page, "Menu")
    larger.click()
    expect(larger).to_be_in_viewport(ratio=1)
    page.mouse.click(5, 700)
    expect(larger).to_be_hidden()


def test_a_board_and_its_card_are_sized_as_with_container_units(server, visit, visit_aged):
    address = server.url(f"tablegames/watch/{lay_table('crawl').id}")
    new, old = visit(address), visit_aged(address)
    for width, height in ((1024, 768), (700, 400)):
        for page in (new, old):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_selector(".card-title")
            page.evaluate(
                "new Promise((done) => setTimeout(() => requestAnimationFrame(done), 99))"
            )
        assert old.evaluate(SIZES) == pytest.approx(new.evaluate(SIZES), rel=0.02)
    assert (
        old.locator(".stage").evaluate("(box) => getComputedStyle(box).containerType") == "normal"
    )


def test_only_an_older_browser_is_told_that_it_is_too_old(server, visit):
    def without_has(route):
        css = route.fetch().text().replace(":has(", ":unknown(")
        route.fulfill(body=css, content_type="text/css")

    said = "getComputedStyle(document.body, '::before').content"
    page = visit(server.url("join"))
    assert page.evaluate(said) == "none"
    page.route("**/*.css*", without_has)
    page.reload()
    assert "Safari 15.4" in page.evaluate(said)


def test_the_labs_dish_plays_beside_its_slider(server, visit_aged):
    page = visit_aged(server.page_url("lab"))
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("tg-dish")).to_contain_text("Meeting 1 of 500")
    dish, slider = (page.locator(each).bounding_box() for each in ("tg-dish", ".lab-stimulation"))
    assert dish["x"] + dish["width"] < slider["x"]
