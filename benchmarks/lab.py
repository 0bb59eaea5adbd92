"""The lab's slider against a bare slider's round trip, and its memory at 0 and 12 cards.

Run from the project's root: `python -m benchmarks.lab [dish] [charts] [memory]`.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import Locator, Page

from tests.browser.harness import Server, chromium

BARE_SLIDER = """
import ipywidgets
slider, label = ipywidgets.IntSlider(), ipywidgets.Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([slider, label.add_class("echo")])
"""
TIME_A_SLIDER = Path(__file__).with_name("time_a_slider.js").read_text(encoding="utf-8")
DISH, CHART = "tg-dish", ".lab-over-time tg-chart"
MOVES = 10


def settle(page: Page) -> None:
    page.wait_for_timeout(400)
    page.locator(".lab-stage:not([data-busy=true]) .bench-result").wait_for(timeout=120_000)
    page.wait_for_timeout(200)


def move(page: Page, slider: str, value: int) -> None:
    page.get_by_role("slider", name=slider).fill(str(value))
    settle(page)


def compare(page: Page, name: str, cards: int, watched: str, bare: Locator) -> None:
    """Move each slider a step, in turns. New luck each time leaves the lab nothing to remember."""
    ours, theirs = [], []
    slider = page.get_by_role("slider", name=name)
    for number in range(MOVES):
        page.get_by_role("button", name="New luck").click()
        move(page, "Stimulation cards", cards)
        ours.append(slider.evaluate(TIME_A_SLIDER, [1, watched]))
        settle(page)
        theirs.append(bare.evaluate(TIME_A_SLIDER, [-1 if number % 2 else 1, ".echo"]))
    lab, echo = statistics.median(ours), statistics.median(theirs)
    what = f"{name} from {cards} cards, to {'the dish' if watched == DISH else 'the first chart'}"
    print(f"{what}: {lab:.0f} ms, bare slider {echo:.0f} ms, ratio {lab / echo:.1f}", flush=True)


def memory(page: Page, kernel: psutil.Process) -> None:
    page.get_by_label("Rule set to start from").select_option("runaway")  # It never goes quiet.
    page.get_by_role("button", name="Run it").click()
    megabytes = {}
    for cards in (0, 12):
        move(page, "Stimulation cards", cards)
        megabytes[cards] = kernel.memory_info().rss / 1e6
    few, many = megabytes.values()
    print(f"kernel memory: {many:.0f} MB at 12 cards, {few:.0f} MB at 0, ratio {many / few:.2f}")


def main() -> None:
    parts = sys.argv[1:] or ["dish", "charts", "memory"]
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        cell = nbformat.v4.new_code_cell(BARE_SLIDER)  # type: ignore[no-untyped-call]
        notebook = nbformat.v4.new_notebook(cells=[cell])  # type: ignore[no-untyped-call]
        nbformat.write(notebook, Path(folder, "slider.ipynb"))  # type: ignore[no-untyped-call]
        server = Server(folder)
        try:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.page_url("lab"))
            settle(page)
            [kernel] = server.kernels()

            other = browser.new_page()
            query = f"template=tablegames&token={server.token}"
            other.goto(server.url(f"voila/render/slider.ipynb?{query}"))
            bare = other.get_by_role("slider")
            bare.wait_for()
            for part, watched in (("dish", DISH), ("charts", CHART)):
                if part not in parts:
                    continue
                if watched == CHART:
                    page.get_by_role("button", name="Run it").click()
                    page.locator(".js-plotly-plot").nth(2).wait_for()
                compare(page, "Stimulation cards", 2, watched, bare)
                compare(page, "black cells", 3, watched, bare)
                compare(page, "Stimulation cards", 11, watched, bare)
            if "memory" in parts:
                memory(page, kernel)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
