import re

from playwright.sync_api import expect

from tablegames_widgets import site
from tablegames_widgets.lessons.plans import own
from tests.browser.access import faults
from tests.browser.driving import button
from tests.lessons.sample import PLAN

NAME = "own-0123456789ab"


def test_a_clicker_and_a_show_of_hands_run_a_lesson_that_also_prints(server, visit):
    site.store().put(own.KIND, NAME, own.OwnLesson(plan=PLAN, changed=0))
    for path in (f"open/present?lesson={NAME}", f"notes/{NAME}", f"worksheet/{NAME}"):
        assert "/login" in visit(server.url(f"tablegames/{path}")).url

    page = visit(server.page_url("present", lesson=NAME))
    heading = page.get_by_role("heading", level=1)

    def click_on(key, title):
        page.keyboard.press(key)
        expect(heading).to_contain_text(title)

    expect(heading).to_have_text("Two dice")
    click_on("PageDown", "one total")
    click_on("ArrowRight", "most often")
    page.get_by_label("Hands for 7").fill("7")
    page.get_by_label("Hands for 12").fill("21")
    click_on("ArrowRight", "how many sevens")

    page.get_by_label("An answer called out").press_sequentially("16,00")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("0\n")
    expect(page.locator(".step-spread")).to_contain_text("16,000 sevens")
    expect(page.locator(".slide-answer")).to_have_count(0)
    button(page, "Reveal ›").click()
    expect(page.locator(".slide-answer")).to_contain_text("One roll in six")
    click_on("PageDown", "most often")
    expect(page.locator(".step-votes")).to_contain_text(re.compile(r"7 25%.*21 75%", re.DOTALL))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert not faults(page)

    page.goto(server.url(f"tablegames/worksheet/{NAME}"))
    assert not faults(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2
