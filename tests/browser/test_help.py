from playwright.sync_api import expect

from tests.browser.access import faults

DRAWN = "pictures => pictures.length && pictures.every(picture => picture.naturalWidth > 0)"


def test_help_opens_the_first_lesson_with_its_pictures_and_leads_on(server, visit):
    for private in ("teaching/first-lesson.md", "pictures/grid.png"):
        stranger = visit("about:blank").request.get(server.url(f"tablegames/help/{private}"))
        assert not stranger.ok or "/login" in stranger.url

    page = visit(server.url(f"tablegames/help/teaching/first-lesson.md?token={server.token}"))
    page.goto(server.url("tablegames/help"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Your first lesson")
    assert page.locator("main img").evaluate_all(DRAWN)
    assert not faults(page)

    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("main").get_by_role("link", name="When things go wrong").click()
    page.get_by_role("link", name="Hold the class").click()
    expect(page.get_by_role("heading", name="Setting the pace")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert not faults(page)
    asked = {"pictures/grid.png": 200, "pictures/none.png": 404, "maintaining/testing.md": 404}
    for name, status in asked.items():
        assert page.request.get(server.url(f"tablegames/help/{name}")).status == status
