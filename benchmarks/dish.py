"""The dish: frames a second with 1,000 cells on a throttled CPU, and what a film costs to make."""

import argparse
import gzip
import statistics
from functools import partial

from playwright.sync_api import CDPSession, Page

from benchmarks.timing import side_by_side
from tablegames.leader import COLOURS, PRESETS, warm_up
from tablegames.leader.simulator.meetings import Film, film
from tablegames_widgets.leader import dish
from tests.browser.dish_page import open_page, show
from tests.browser.harness import chromium

CYCLE = next(preset for preset in PRESETS if preset.name == "cycle")
CELLS = dict(zip(COLOURS, (200, 200, 150, 150, 150, 150), strict=True))

_FRAME_GAPS = """async (seconds) => {
  const times = [await new Promise(requestAnimationFrame)];
  while (times.at(-1) - times[0] < 1000 * seconds) {
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}"""


def cpu_seconds(session: CDPSession) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))


def frames(page: Page, session: CDPSession, name: str, seconds: float) -> None:
    before = cpu_seconds(session)
    gaps = page.evaluate(_FRAME_GAPS, seconds)
    cpu = 1000 * (cpu_seconds(session) - before) / len(gaps)
    slow = statistics.quantiles(gaps, n=20)[-1]
    print(f"| {name} | {1000 / statistics.mean(gaps):.0f} | {slow:.0f} | {cpu:.1f} |")


def playing(page: Page, run: Film, speed: int) -> None:
    show(page, run, id=f"at-{speed}")
    page.get_by_role("slider", name="Speed").fill(str(speed))
    page.get_by_role("button", name="Play").click()


def smoothness(throttle: float, seconds: float) -> None:
    print("| 1,000 cells | Frames a second | 95th percentile frame, ms | CPU a frame, ms |")
    print("|---|--:|--:|--:|")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        open_page(page)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")
        session.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
        frames(page, session, "An empty page", seconds)
        alone, twins = film(CELLS, CYCLE.rules, 5), film(CELLS, CYCLE.rules, 5, extra="black")
        for name, run in (("One dish", alone), ("Twins", twins)):
            for pace, speed in (("a meeting a second", 0), ("at full speed", 100)):
                playing(page, run, speed)
                frames(page, session, f"{name}, {pace}", seconds)


def costs() -> None:
    print("\n| Cards | Film, ms | Markup, ms | Markup, kB | Gzipped, kB |\n|--:|--:|--:|--:|--:|")
    warm_up()
    for cards in (0, 3, 12):
        make = partial(film, CELLS, CYCLE.rules, cards)
        made, drawn = side_by_side(make, partial(dish.player.__wrapped__, make()))
        markup = dish.player(make()).encode()
        figures = 1000 * made, 1000 * drawn, len(markup) / 1000
        row = " | ".join(f"{each:.1f}" for each in (*figures, len(gzip.compress(markup)) / 1000))
        print(f"| {cards} | {row} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--throttle", type=float, default=4, help="how many times slower the CPU is"
    )
    parser.add_argument("--seconds", type=float, default=3.5, help="of each measurement, up to 4")
    options = parser.parse_args()
    smoothness(options.throttle, options.seconds)
    costs()


if __name__ == "__main__":
    main()
