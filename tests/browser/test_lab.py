import re

import pytest
from playwright.sync_api import expect

from tablegames.leader import Rules
from tablegames_widgets.charts import Chart
from tablegames_widgets.server import notebooks
from tests.browser.access import faults
from tests.browser.driving import button, downloaded, lay_table

CERTAIN = "black + blue -> destroy blue\n"
RUN = "Run it 1,000 times"
LINKED = """import ipywidgets
from tablegames_widgets import Lab
lab, cards = Lab(), ipywidgets.IntSlider(max=12)
ipywidgets.link((cards, "value"), (lab, "stimulation"))
heard = ipywidgets.Label()
lab.observe(lambda change: setattr(heard, "value", f"Heard {change.new}"), "stimulation")
ipywidgets.interact(lab.change, stimulation=cards, runs=[1000, 200])
ipywidgets.VBox([heard, lab])"""


def slider(page, name="Stimulation cards"):
    return page.get_by_role("slider", name=name)


def sentence(page, words):
    return page.locator(".lab-sentences > li").filter(
        has_text=re.compile(words.replace(" ", r"\s+"))
    )


def headline(page):
    return page.locator(".lab-headline")


@pytest.fixture
def lab(server, visit):
    return lambda **options: visit(server.page_url("lab"), **options)


def test_the_dish_comes_first_and_a_slider_and_a_rule_change_the_charts(lab):
    page = lab(size=(1366, 768))
    dish, rule = page.locator("tg-dish"), sentence(page, "black meets blue")
    for part in (dish, slider(page), rule):
        expect(part).to_be_in_viewport(ratio=0.99)
    for _ in range(3):
        slider(page).press("ArrowRight")
    expect(dish).to_contain_text("Meeting 0 of 4,000")
    assert page.evaluate("window.Plotly") is None
    assert not faults(page)

    button(page, RUN).click()
    expect(headline(page)).to_contain_text("The virus nearly always wins")
    expect(page.get_by_label("Cells over 4,000 meetings")).to_be_visible()
    rule.click()
    chance = page.get_by_label("Per cent chance")
    chance.fill("")
    chance.press_sequentially("150", delay=200)
    chance.press("Enter")
    expect(page.get_by_text("is more than certain")).to_be_visible()
    expect(chance).to_have_value("10")
    expect(rule).to_contain_text("10% of the time")
    slider(page, "Chance").fill("90")
    expect(headline(page)).to_contain_text("The antibodies")
    for part in (slider(page), chance, *page.locator("tg-chart").all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert not faults(page)


def test_a_preset_a_refresh_and_a_dead_kernel_lose_nothing(own_server, visit):
    page = visit(own_server.page_url("lab"))
    page.get_by_role("button", name="Text", exact=True).click()
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": Rules.parse(CERTAIN).to_csv()}
    page.get_by_label("Upload").set_input_files(file)
    text = page.get_by_label("The rules as text")
    expect(text).to_have_value(re.compile("destroy blue 100%"))
    page.get_by_label("Rule set to start from").select_option("duel")
    expect(text).to_have_value(re.compile("Duel"))
    page.reload()
    page.get_by_role("button", name="Bring back my own rules").click()
    page.get_by_role("button", name="Text", exact=True).click()
    assert Rules.load(downloaded(page, button(page, "Download as CSV"))) == Rules.parse(CERTAIN)
    button(page, RUN).click()
    button(page, "Pin").click()
    slider(page, "green cells").press("ArrowRight")
    expect(headline(page)).to_contain_text("green cells: 50 → 51")

    for kernel in own_server.kernels():
        kernel.kill()
    text.fill(CERTAIN + "red + blak -> destroy red")
    button(page, "Resume").click()
    expect(page.locator(".lab-mistakes")).to_contain_text("Line 2: “blak” is not a colour")
    expect(text).to_have_value(CERTAIN + "red + blak -> destroy red")
    expect(headline(page)).to_contain_text("green cells: 50 → 51")
    assert not faults(page)


def test_on_a_phone_the_dish_is_with_the_slider_and_a_rule_is_added_by_touch(lab):
    page = lab(size=(360, 740), has_touch=True)
    for part in (page.locator(".dish-organ"), button(page, "Step"), slider(page)):
        expect(part).to_be_in_viewport(ratio=0.99)
    slider(page).tap()
    expect(page.locator("tg-dish")).to_contain_text("Meeting 0 of 32,000")
    button(page, "+ Add a rule").tap()
    page.get_by_role("button", name="a new blue is born", exact=True).tap()
    expect(
        sentence(page, "red, a new blue is born 10%").filter(has_text="black")
    ).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_says_when_the_browser_cannot_keep_every_try(lab):
    page = lab()
    warnings = page.locator("tg-browser-copy > p:visible")
    slider(page).fill("1")
    expect(page.locator("tg-dish")).to_contain_text("of 1,000")
    expect(warnings).to_have_count(0)
    page.get_by_role("button", name="Text", exact=True).click()
    page.get_by_label("The rules as text").fill(CERTAIN + "# A long note." * 1390)
    expect(page.locator("tg-browser-copy")).to_have_attribute("latest", re.compile("long note"))
    luck = page.get_by_label("Seed")
    for _ in range(15):
        before = luck.input_value()
        button(page, "New luck").dispatch_event("click")
        expect(luck).not_to_have_value(before)
    expect(warnings).to_contain_text("The oldest will go")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    slider(page).fill("2")
    expect(warnings).to_contain_text("not keeping your tries")


def test_in_jupyterlab_a_linked_slider_and_the_lab_move_each_other(server, visit):
    path = notebooks.place(server.data_dir, "lab")
    address = f"lab/workspaces/lab/tree/{path}?reset&token={server.token}"
    page = visit(server.url(address), size=(1400, 1000))
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-CodeCell .cm-content").fill(LINKED)
    page.keyboard.press("Control+Enter")
    theirs = page.locator(".widget-slider [role=slider]")
    theirs.press("ArrowRight")
    expect(page.locator("tg-dish")).to_contain_text("Meeting 0 of 1,000")
    slider(page).press("ArrowUp")
    expect(theirs).to_have_attribute("aria-valuenow", "2.0")
    expect(page.get_by_text("Heard 2")).to_be_visible()
    page.locator(".widget-dropdown select").select_option("200")
    button(page, "Run it 200 times").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)


def test_a_chart_follows_the_theme_and_its_box_and_keeps_text_as_text(server, visit):
    page = visit(server.url(f"tablegames/watch/{lay_table('ward').id}"))  # It needs no kernel.
    expect(page.locator(".stage")).to_be_visible()
    words = '<a href="/elsewhere">$x$</a> &amp;'
    bars = {"type": "bar", "x": [words], "y": [1], "marker": {"color": "var(--tg-ink)"}}
    page.locator(".tg-screen").evaluate(
        "(screen, chart) => screen.insertAdjacentHTML('beforebegin', chart)",
        Chart("One bar", [bars], {}).__html__(),
    )
    chart = page.get_by_label("One bar")
    expect(chart.locator(".xtick text")).to_have_text(words)
    expect(chart.locator("a")).to_have_count(0)

    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    ink = page.locator(".tg-screen").evaluate("screen => getComputedStyle(screen).color")
    expect(chart.locator(".point path")).to_have_css("fill", ink)
    page.set_viewport_size({"width": 500, "height": 700})
    expect(chart.locator("svg").first).to_have_attribute("width", "500")
