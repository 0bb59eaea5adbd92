import re

import pytest
from playwright.sync_api import expect

from tablegames.leader import Rules
from tablegames_widgets.charts import Chart
from tablegames_widgets.server import notebooks
from tests.browser.access import faults

CERTAIN = "black + blue -> destroy blue\n"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def slider(page, name="Stimulation cards"):
    return page.get_by_role("slider", name=name)


def rules_text(page):
    button(page, "Text").click()
    return page.get_by_label("The rules as text")


def headline(page):
    return page.locator(".lab-headline")


@pytest.fixture
def lab(server, visit):
    def open_lab(**options):
        page = visit(server.page_url("lab"), **options)
        expect(page.locator(".js-plotly-plot")).to_have_count(3)
        return page

    return open_lab


def test_a_slider_and_a_rule_edit_each_change_the_chart_beside_them(lab):
    page = lab()
    chart = page.locator(".lab-over-time tg-chart")
    expect(headline(page)).to_contain_text("The antibodies nearly always win")
    for _ in range(3):
        slider(page).press("ArrowRight")
    expect(headline(page)).to_contain_text("The virus nearly always wins")
    expect(chart.get_by_label("Cells over 4,000 interactions")).to_be_visible()

    page.get_by_title("black + blue").click()
    chance = page.get_by_label("Per cent chance to destroy black")
    chance.fill("90")
    chance.press("Enter")
    expect(headline(page)).to_contain_text("The antibodies")
    black = "document.querySelector('.lab-over-time .js-plotly-plot').data.find(t => t.name)"
    page.wait_for_function(f"{black}.y[10] < 5")
    for part in (slider(page), chance, headline(page), chart):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(chance).to_be_focused()
    assert not faults(page)

    # A refused number is marked while it is being typed, and put back once it is left.
    chance.fill("900")
    chance.blur()
    expect(chance).to_have_value("90")
    runs = page.get_by_role("spinbutton", name="Runs")
    usual = runs.input_value()
    runs.fill("")
    runs.blur()
    expect(page.get_by_text("For “Runs”, a number is needed.")).to_be_visible()
    expect(runs).to_have_value(usual)
    expect(rules_text(page)).to_have_value(re.compile(r"black \+ blue -> destroy black 90%"))


def test_rules_upload_and_download(lab):
    page = lab()
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": Rules.parse(CERTAIN).to_csv()}
    page.get_by_label("Upload").set_input_files(file)
    expect(headline(page)).to_contain_text("The virus nearly always wins")
    for name in ("Download as text", "Download as CSV"):
        with page.expect_download() as download:
            button(page, name).click()
        assert Rules.load(download.value.path()) == Rules.parse(CERTAIN)


def test_a_refresh_and_a_dead_kernel_lose_nothing(own_server, visit):
    page = visit(own_server.page_url("lab"))
    button(page, "Pin").click()
    slider(page, "green cells").press("ArrowRight")
    rules_text(page).fill(CERTAIN)
    expect(headline(page)).to_contain_text("green 50 → 51")
    expect(headline(page)).to_contain_text("The virus nearly always wins")
    page.reload()
    expect(slider(page, "green cells")).to_have_attribute("aria-valuenow", "51.0")
    text = rules_text(page)
    expect(text).to_have_value(CERTAIN)

    for kernel in own_server.kernels():
        kernel.kill()
    text.fill(CERTAIN + "red + blak -> destroy red")
    button(page, "Resume").click()  # One banner, though every widget has lost touch.
    expect(page.locator(".lab-mistakes")).to_contain_text("Line 2: “blak” is not a colour")
    expect(text).to_have_value(CERTAIN + "red + blak -> destroy red")
    expect(headline(page)).to_contain_text("The virus nearly always wins")
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    assert not faults(page)


def test_on_a_phone_the_headline_stays_in_sight_of_the_rules(lab):
    page = lab(size=(360, 740), has_touch=True)
    page.locator(".lab-stimulation .slider-container").tap()
    expect(slider(page)).to_have_attribute("aria-valuenow", "6.0")
    button(page, "More chance to create red").tap()
    expect(page.get_by_label("Per cent chance to create red")).to_have_value("1")
    expect(headline(page)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".lab").evaluate("lab => lab.scrollWidth") <= 360


def test_a_chart_follows_the_theme_and_its_box_and_keeps_text_as_text(lab):
    page = lab()
    words = '<a href="/elsewhere">$x$</a> &amp;'
    bars = {"type": "bar", "x": [words], "y": [1], "marker": {"color": "var(--tg-ink)"}}
    page.locator(".lab").evaluate(
        "(lab, chart) => lab.innerHTML = chart", Chart("One bar", [bars], {}).__html__()
    )
    chart = page.get_by_label("One bar")
    expect(chart.locator(".xtick text")).to_have_text(words)
    expect(chart.locator("a")).to_have_count(0)

    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    ink = page.locator(".lab").evaluate("lab => getComputedStyle(lab).color")
    expect(chart.locator(".point path")).to_have_css("fill", ink)
    page.set_viewport_size({"width": 500, "height": 700})
    expect(chart.locator("svg").first).to_have_attribute("width", "500")


def test_the_lab_runs_in_jupyterlab(server, visit):
    path = notebooks.place(server.data_dir, "lab")
    address = f"lab/workspaces/lab/tree/{path}?reset&token={server.token}"
    page = visit(server.url(address), size=(1400, 1000))
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-CodeCell .cm-content").click()
    page.keyboard.press("Control+Enter")
    for _ in range(3):
        slider(page).press("ArrowUp")
    expect(headline(page)).to_contain_text("The virus nearly always wins")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
