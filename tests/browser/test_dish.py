"""The dish in Chromium, on a page with no server. Its clock is wound on by hand."""

import pytest
from playwright.sync_api import expect

from tablegames.leader import PRESETS
from tablegames.leader.simulator.meetings import film
from tablegames_widgets.leader import dish
from tests.browser.access import by_keyboard, faults, moving
from tests.browser.dish_page import open_page, show

FEVER, *_, BUTTERFLY = PRESETS
COUNT_FRAMES = """() => {
  const request = requestAnimationFrame;
  window.framesAsked = 0;
  window.requestAnimationFrame = (draw) => (framesAsked++, request(draw));
}"""

SHARE_RED = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const red = (_, at) => at % 4 === 0 && data[at] > data[at + 1] + 80 && data[at + 3] > 200;
  return data.filter(red).length / (data.length / 4);
}"""


@pytest.fixture
def page(visit):
    page = visit("about:blank", size=(360, 900))
    page.clock.install(time=0)
    open_page(page)
    page.clock.pause_at(3_600_000)
    page.evaluate(COUNT_FRAMES)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def seek(page, number):
    page.get_by_role("slider", name="Meeting").fill(str(number))


def counts(page):
    texts = page.locator(".dish-tally dd b").all_text_contents()
    return tuple(int(text.replace(",", "")) for text in texts)


def heard(page):
    return page.locator("tg-dish [aria-live]").text_content()


def frames_in_a_second(page):
    before = page.evaluate("framesAsked")
    page.clock.run_for(1000)
    return page.evaluate("framesAsked") - before


def test_the_dish_shows_what_python_decided_through_steps_redraws_and_a_card(page):
    run = film(FEVER.cells, FEVER.rules, 2)
    meetings = list(run.meetings())
    burst = next(met for met in meetings if met.rule)
    assert (burst.number > 1, burst.rule.effect) == (True, "destroy")
    sentence = f"<p {dish.lit_by(burst.rule)}>The rule</p>"
    show(page, run, sentence)
    assert counts(page) == run.starts[0]
    assert frames_in_a_second(page) == 0

    press(page, "Next change")
    expect(page.get_by_text("The rule")).to_have_attribute("data-lit", "tried")
    assert counts(page) == meetings[burst.number - 2].counts
    page.clock.run_for(3000)
    assert counts(page) == burst.counts
    roll = int(1000 * burst.roll) / 10
    told = "{} meets {}. Rolled {}, so a {} cell bursts."
    assert told.format(*burst.pair, roll, burst.rule.colour) in heard(page)
    assert frames_in_a_second(page) == 0

    show(page, run, f"{sentence}<p>Something else has changed.</p>")
    expect(page.get_by_text("The rule")).to_have_attribute("data-lit", "fired")
    assert counts(page) == burst.counts
    for met in meetings[520::60]:
        seek(page, met.number)
        assert counts(page) == met.counts

    seek(page, 2000)
    longer = film(FEVER.cells, FEVER.rules, 3)
    show(page, longer)
    assert counts(page) == run.ends[0]
    page.locator("tg-dish").evaluate("dish => dish.hidden = true")
    page.wait_for_timeout(200)  # For the browser to notice.
    assert frames_in_a_second(page) <= 1
    page.locator("tg-dish").evaluate("dish => dish.hidden = false")
    page.wait_for_timeout(200)
    page.clock.run_for(3000)
    assert counts(page) == longer.ends[0]
    assert heard(page).startswith("After 4,000 meetings, the ")

    show(page, longer, f"{sentence}{dish.player(run, id='other')}")
    page.locator("#other").get_by_role("button", name="Next change").click()
    page.locator("#dish").get_by_role("slider", name="Meeting").fill(str(burst.number))
    expect(page.get_by_text("The rule")).to_have_attribute("data-lit", "fired")

    for cells in (100, 1000, 1_000_000):
        show(page, film({"red": cells}, FEVER.rules), id=f"of-{cells}")
        assert 0.1 < page.locator(".dish-organ canvas").evaluate(SHARE_RED) < 0.6
    expect(page.get_by_text("A shape is up to 1,000 cells.")).to_be_visible()


def test_twins_play_by_keyboard_with_motion_reduced_and_do_not_flood_a_screen_reader(page):
    page.emulate_media(reduced_motion="reduce")
    preset = BUTTERFLY
    twins = film(preset.cells, preset.rules, preset.stimulation, preset.seed, preset.extra)
    show(page, twins)
    by_keyboard(page, page.get_by_role("button", name="Step"))
    first = heard(page)
    assert first.startswith("Meeting 1 of 1,000. A: ")
    by_keyboard(page, page.get_by_role("button", name="Play"))
    page.clock.run_for(2500)
    expect(page.get_by_text("Meeting 3 of 1,000", exact=True)).to_be_visible()
    assert heard(page) == first
    assert not moving(page)
    page.clock.run_for(15_000)
    assert counts(page) == twins.ends[0] + twins.ends[1]
    assert "the virus is ahead in A" in heard(page)
    assert "the antibodies are ahead in B" in heard(page)
    by_keyboard(page, page.get_by_role("slider", name="Meeting"), "ArrowLeft")
    expect(page.locator(".dish")).to_have_attribute("data-state", "paused")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.clock.resume()
    assert not faults(page)
