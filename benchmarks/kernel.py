"""The interaction kernel beside the plain Python loop. Exits with 1 if it misses its target.

Run it from the project's folder: `python -m benchmarks.kernel`.
"""

import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.timing import on_cores, side_by_side
from tablegames.leader import COLOURS, PRESETS, Rules, interact, interactions_for, trace, warm_up
from tablegames.leader.batches import simulate
from tablegames.leader.plain import interact_plainly

TARGET = 800
RUNS = 1000
RULES = Rules.load(Path(__file__).parents[1] / "tests" / "reference" / "benchmark-rules.txt")
START = [50, 40, 30, 30, 40, 50]
CELLS = dict(zip(COLOURS, START, strict=True))
PRESET_RULES = {preset.name: preset.rules for preset in PRESETS}


def against_plain(title: str, rules: Rules, cards: int) -> float:
    """Print each one's nanoseconds per interaction, and return their ratio."""
    length, rng = interactions_for(cards), Random(1)
    plain_runs = max(1, 40_000 // length)  # A thousand would take it an hour at 12 cards.
    plain, kernel = side_by_side(
        lambda: [interact_plainly(CELLS, rules, cards, rng) for _ in range(plain_runs)],
        lambda: interact(CELLS, rules, cards, RUNS, seed=1),
        rounds=15 if cards < 12 else 3,
    )
    plain, kernel = plain / plain_runs / length * 1e9, kernel / RUNS / length * 1e9
    print(f"{title:<20}{cards:>6}{plain:>10,.0f}{kernel:>10.3g}{plain / kernel:>12,.0f}")
    return plain / kernel


def trace_cost(cards: int) -> float:
    ends, paths = side_by_side(
        *(partial(run, CELLS, RULES, cards, RUNS, seed=1) for run in (interact, trace))
    )
    return paths / ends


def second_thread_gain() -> float:
    job = partial(simulate, START, [interactions_for(10)], RULES, RUNS, 1)
    one, two = side_by_side(
        partial(job, threads=1), partial(job, threads=2), clock=time.perf_counter
    )
    return one / two


def peak_bytes(cards: int) -> int:
    """The compiled code cannot allocate, so tracemalloc sees all that a call uses."""
    tracemalloc.start()
    interact(CELLS, RULES, cards, RUNS, seed=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> int:
    warm_up()
    print(f"{'Rules':<20}{'Cards':>6}{'Plain ns':>10}{'Kernel ns':>10}{'Ratio':>12}")
    with on_cores(1):
        ratios = [against_plain("benchmark", RULES, cards) for cards in (0, 3)]
        against_plain("benchmark", RULES, 12)
        for name in ("sudden-death", "cycle"):
            against_plain(name, PRESET_RULES[name], 3)
        for cards in (0, 3, 6):
            print(f"trace over interact, {cards} cards: {trace_cost(cards):.1f}")
        print(f"Peak memory, 12 cards over 0: {peak_bytes(12) / peak_bytes(0):.2f}")
    print(f"Two threads over one, 10 cards, by the wall clock: {second_thread_gain():.2f}")
    met = min(ratios) >= TARGET
    print(f"{TARGET} times plain Python at 0 and 3 cards: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
