"""The lab's slider against a bare slider's round trip, and its memory at 0 and 12 cards.

Run from the project's root: `python -m benchmarks.lab`.
"""

import statistics
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page

from tests.browser.harness import Server, chromium

BARE_SLIDER = """
import ipywidgets
slider, label = ipywidgets.IntSlider(), ipywidgets.Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([slider, label.add_class("echo")])
"""
TIME_A_SLIDER = Path(__file__).with_name("time_a_slider.js").read_text(encoding="utf-8")
CHART = ".lab-over-time tg-chart"
MOVES = 10


def settle(page: Page) -> None:
    page.wait_for_timeout(400)
    page.locator(".lab-board[aria-busy=false]").wait_for(state="attached", timeout=120_000)
    page.wait_for_timeout(200)


def set_cards(page: Page, cards: int) -> None:
    readout = page.locator(".lab-stimulation .widget-readout")
    readout.fill(str(cards))
    readout.press("Enter")
    settle(page)


def compare(what: str, slider: Locator, bare: Locator) -> None:
    """Move each slider a step down and up again, in turns."""
    ours, theirs = [], []
    for move in range(MOVES):
        key = "ArrowRight" if move % 2 else "ArrowLeft"
        ours.append(slider.evaluate(TIME_A_SLIDER, [key, CHART]))
        settle(slider.page)
        back = "ArrowLeft" if move % 2 else "ArrowRight"
        theirs.append(bare.evaluate(TIME_A_SLIDER, [back, ".echo"]))
    lab, echo = statistics.median(ours), statistics.median(theirs)
    print(f"{what}: {lab:.0f} ms, bare slider {echo:.0f} ms, ratio {lab / echo:.1f}")


def memory(page: Page, server: Server) -> None:
    [kernel] = server.kernels()
    page.get_by_label("Rule set to start from").select_option("runaway")  # It never goes quiet.
    settle(page)
    megabytes = {}
    for cards in (0, 12):
        set_cards(page, cards)
        megabytes[cards] = kernel.memory_info().rss / 1e6
    few, many = megabytes.values()
    print(f"kernel memory: {many:.0f} MB at 12 cards, {few:.0f} MB at 0, ratio {many / few:.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        cell = nbformat.v4.new_code_cell(BARE_SLIDER)  # type: ignore[no-untyped-call]
        notebook = nbformat.v4.new_notebook(cells=[cell])  # type: ignore[no-untyped-call]
        nbformat.write(notebook, Path(folder, "slider.ipynb"))  # type: ignore[no-untyped-call]
        server = Server(folder)
        try:
            page = browser.new_page(viewport={"width": 1024, "height": 768})
            page.goto(server.page_url("lab"))
            settle(page)
            memory(page, server)
            page.get_by_label("Rule set to start from").select_option(index=0)
            settle(page)

            other = browser.new_page()
            query = f"template=tablegames&token={server.token}"
            other.goto(server.url(f"voila/render/slider.ipynb?{query}"))
            bare = other.get_by_role("slider")
            bare.wait_for()
            cards = page.get_by_role("slider", name="Stimulation cards")
            set_cards(page, 3)
            compare("stimulation, 2 and 3 cards", cards, bare)
            compare("a count, at 3 cards", page.get_by_role("slider", name="black cells"), bare)
            set_cards(page, 12)
            compare("first picture, 11 and 12 cards", cards, bare)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
