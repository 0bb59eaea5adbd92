"""The Ward panel against a Voila notebook that holds one button, and the kit's memory.

Run from the project's root: `python -m benchmarks.pages [compare] [memory] [leftovers]
[weight] [slow]`.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import Browser, Page

from tablegames_widgets import site
from tests.browser.driving import first_move, lay_table
from tests.browser.harness import Server, chromium
from tests.browser.wifi import Wifi, weigh

ONE_BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button
"""
TIME_A_CLICK = Path(__file__).with_name("time_a_click.js").read_text(encoding="utf-8")
LOADS, CLICKS_A_LOAD, PAGES_TO_CLOSE = 7, 8, 30


@contextmanager
def opened(browser: Browser, url: str, ready: str) -> Iterator[tuple[Page, float]]:
    """A page on a device with an empty cache, and the seconds until it could be used."""
    page = browser.new_page()
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.locator(ready).first.wait_for()
    yield page, time.perf_counter() - start
    page.goto("about:blank")
    page.close()


def compare(browser: Browser, server: Server) -> None:
    cell = nbformat.v4.new_code_cell(ONE_BUTTON)  # type: ignore[no-untyped-call]
    notebook = nbformat.v4.new_notebook(cells=[cell])  # type: ignore[no-untyped-call]
    nbformat.write(notebook, server.data_dir / "button.ipynb")  # type: ignore[no-untyped-call]
    # Under our template, so that it is not slowed by the lab extensions that we leave out.
    bare = server.url(f"voila/render/button.ipynb?template=tablegames&token={server.token}")
    loads: dict[str, list[float]] = {"button": [], "panel": []}
    clicks: dict[str, list[float]] = {"button": [], "panel": []}
    for _ in range(LOADS):
        panel = server.page_url("ward", table=lay_table("ward").id)
        for name, url, ready in (("button", bare, ".jupyter-button"), ("panel", panel, ".step")):
            with opened(browser, url, ready) as (page, seconds):
                loads[name].append(seconds * 1000)
                for _ in range(CLICKS_A_LOAD):
                    page.wait_for_timeout(400)
                    control = first_move(page) if name == "panel" else page.locator(ready)
                    clicks[name].append(control.evaluate(TIME_A_CLICK))
            time.sleep(1)
    for what, times in (("load", loads), ("click to repaint", clicks)):
        button, ours = (statistics.median(times[name]) for name in ("button", "panel"))
        print(f"{what}: panel {ours:.0f} ms, one button {button:.0f} ms, ratio {ours / button:.2f}")


def memory(browser: Browser, server: Server) -> None:
    table = lay_table("ward").id
    with (
        opened(browser, server.page_url("ward", table=table), ".step"),
        opened(browser, server.url(f"tablegames/watch/{table}"), ".stage"),
        opened(browser, server.page_url("lab"), "tg-dish"),
    ):
        time.sleep(10)
        processes = [psutil.Process(server.process.pid), *server.children()]
        megabytes = sum(process.memory_info().rss for process in processes) / 1e6
        print(f"panel, tracker and lab: {megabytes:.0f} MB in {len(processes)} processes")


def leftovers(browser: Browser, server: Server) -> None:
    for _ in range(PAGES_TO_CLOSE):
        page = browser.new_page()
        page.goto(server.page_url("ward"))
        page.locator(".setup").wait_for()
        page.close()  # With no goodbye, which is the harder case.
    time.sleep(15)
    print(f"kernels 15 s after closing {PAGES_TO_CLOSE} pages: {len(server.kernels())}")


def weight(browser: Browser, server: Server) -> None:
    pages = (
        ("lab", server.page_url("lab"), "tg-dish"),
        ("phone", server.url("join"), "input"),
    )
    for name, url, ready in pages:
        with Wifi(server) as wifi, browser.new_context() as context:
            first, second = (weigh(context, wifi, url, ready) / 1000 for _ in range(2))
        print(f"{name}: first visit {first:,.0f} kB, second {second:,.1f} kB")


def slow(browser: Browser, server: Server) -> None:
    with Wifi(server, megabits=0.45) as wifi, browser.new_page() as page:
        start = time.perf_counter()
        page.goto(wifi.url(server.page_url("lab")), wait_until="commit")
        page.locator("tg-dish").wait_for(timeout=300_000)
        print(f"the lab's dish at 0.45 Mbit/s: {time.perf_counter() - start:.0f} s")
        page.get_by_role("button", name="Run it 1,000 times").click()
        page.locator(".js-plotly-plot").first.wait_for(timeout=300_000)
        print(f"and its charts: {time.perf_counter() - start:.0f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        os.environ[site.DATA_DIR] = folder
        server = Server(folder)
        try:
            for measure in (compare, memory, leftovers, weight, slow):
                if measure.__name__ in sys.argv or not sys.argv[1:]:
                    measure(browser, server)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
