"""The interaction kernel beside plain Python, plain JavaScript and rebop, on matched work.

Run it from the project's folder: `python -m benchmarks.kernel`. It needs Node and the `benchmarks`
extra. It exits with 1 if a target is missed, and stops if the simulators' outcomes disagree.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import numpy as np

from tablegames.leader import COLOURS, PRESETS, Rules, interact, interactions_for, trace, warm_up
from tablegames.leader.simulator.batches import simulate
from tablegames.leader.simulator.kernel import Counts
from tablegames.leader.simulator.plain import interact_plainly

from .rivals import Ends, Node, Rebop, start_node
from .timing import on_cores, side_by_side

TARGETS = {"Python": 1500, "JavaScript": 30, "rebop": 10}
TWO_CORE_TARGET = 1.7
RUNS = 1000
RULES = Rules.load(Path(__file__).parents[1] / "tests" / "reference" / "benchmark-rules.txt")
START = [50, 40, 30, 30, 40, 50]
CELLS = dict(zip(COLOURS, START, strict=True))
RULE_SETS = {"benchmark": RULES} | {
    preset.name: preset.rules for preset in PRESETS if preset.name in ("sudden-death", "cycle")
}


def over_python(rules: Rules, cards: int) -> float:
    runs, rng = max(1, 20_000 // interactions_for(cards)), Random(1)
    plain, kernel = side_by_side(
        lambda: [interact_plainly(CELLS, rules, cards, rng) for _ in range(runs)],
        partial(interact, CELLS, rules, cards, RUNS, seed=1),
        rounds=9 if cards < 12 else 1,  # One plain run at 12 cards takes seconds.
    )
    return (plain / runs) / (kernel / RUNS)


def compare(rules: Rules, cards: int, node: Node) -> dict[str, float]:
    """The kernel's nanoseconds per interaction, and how many times as long each rival takes."""
    meetings = interactions_for(cards)
    runs, rounds = (500, 7) if cards < 12 else (24, 3)
    node_runs = runs if cards < 12 else runs // rounds
    kernel_job = partial(interact, CELLS, rules, cards, RUNS, seed=1)
    rebop = Rebop(START, rules, meetings, runs)
    node.interact(START, rules, 500, 500)  # Lets V8 compile for these rules.
    node_ends: Ends = []
    kernel, javascript, dense, sparse, dense_set_up, sparse_set_up = side_by_side(
        kernel_job,
        lambda: node_ends.extend(node.interact(START, rules, meetings, node_runs)),
        partial(rebop.interact, sparse=False),
        partial(rebop.interact, sparse=True),
        partial(rebop.only_set_up, sparse=False),
        partial(rebop.only_set_up, sparse=True),
        rounds=rounds,
        clock=lambda: time.process_time() + node.seconds,
    )
    ours, rebop_ends = kernel_job(), rebop.ends()
    if rebop_ends != rebop.rehearsed:
        sys.exit("rebop's timed runs did not end where their rehearsals did.")
    check_agreement("JavaScript", node_ends, ours)
    check_agreement("rebop", rebop_ends, ours)
    kernel /= RUNS
    return {
        "Kernel ns": kernel / meetings * 1e9,
        "Python": over_python(rules, cards),
        "JavaScript": javascript / node_runs / kernel,
        "rebop": min(dense, sparse) / runs / kernel,
        "less set-up": min(dense - dense_set_up, sparse - sparse_set_up) / runs / kernel,
    }


def check_agreement(rival: str, ends: Ends, ours: Counts) -> None:
    """Stop unless each colour's mean is the kernel's, to within 4.5 standard errors."""
    theirs = np.array(ends)
    error = np.vstack([theirs, ours]).std(axis=0) * (1 / len(theirs) + 1 / len(ours)) ** 0.5
    if np.any(abs(theirs.mean(axis=0) - ours.mean(axis=0)) > 4.5 * error):
        sys.exit(f"{rival} gives {theirs.mean(axis=0)}, and the kernel {ours.mean(axis=0)}.")


def second_thread(clock: Callable[[], float]) -> float:
    """The time that one thread takes over the time that two take."""
    job = partial(simulate, START, [interactions_for(10)], RULES, RUNS, 1)
    one, two = side_by_side(partial(job, threads=1), partial(job, threads=2), clock=clock)
    return one / two


def trace_cost(cards: int) -> float:
    ends, paths = side_by_side(
        *(partial(run, CELLS, RULES, cards, RUNS, seed=1) for run in (interact, trace))
    )
    return paths / ends


def peak_bytes(cards: int) -> int:
    """The compiled code cannot allocate, so tracemalloc sees all that a call uses."""
    tracemalloc.start()
    interact(CELLS, RULES, cards, RUNS, seed=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> int:
    warm_up()
    missed = []
    with on_cores(1), start_node() as node:
        columns = ["Kernel ns", *TARGETS, "less set-up"]
        print(f"{'Rules':<14}{'Cards':>6}", *(f"{column:>12}" for column in columns))
        for (name, rules), cards in product(RULE_SETS.items(), (0, 3, 12)):
            row = compare(rules, cards, node)
            print(f"{name:<14}{cards:>6}", *(f"{rounded(row[column]):>12}" for column in columns))
            missed += [
                f"{target:,} times {rival}: {name}, {cards} cards"
                for rival, target in TARGETS.items()
                if row[rival] < target
            ]
        for cards in (0, 3, 6):
            print(f"trace over interact, {cards} cards: {trace_cost(cards):.1f}")
        print(f"Peak memory, 12 cards over 0: {peak_bytes(12) / peak_bytes(0):.2f}")
    gain = second_thread(time.perf_counter)
    print(f"Speed of two threads over one, 10 cards, by the wall clock: {gain:.2f}")
    print(f"CPU time of two threads over one: {1 / second_thread(time.process_time):.2f}")
    if gain < TWO_CORE_TARGET:
        missed.append(f"{TWO_CORE_TARGET} times as fast on two cores")
    print("\n".join(f"MISSED {miss}" for miss in missed) or "Every target is met.")
    return 1 if missed else 0


def rounded(figure: float) -> str:
    return f"{float(f'{figure:.3g}'):,.10g}"


if __name__ == "__main__":
    sys.exit(main())
