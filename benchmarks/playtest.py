"""Bots' games beside the released commit's, two cores against one, and a playtest's first picture.

It exits with 1 if a target is missed, and stops if two cores' results differ from one's.
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tablegames.games import GAMES

from .commits import HERE, RELEASED, running, tree_of
from .timing import on_cores

TARGET, TWO_CORE_TARGET, PICTURE_SECONDS = 3, 1.7, 0.5
ROUNDS, GAMES_A_ROUND = 3, 60
RELEASED_LEADER_GAMES = 4
ONE_CORE_SECONDS = 8
SHARED = {"surgeon": {"cures_at": 5}, "dubious": {"vp_to_win": 12}}

Ask = Callable[..., Any]


@contextmanager
def process_in(tree: Path) -> Iterator[Ask]:
    """It answers calls of the functions in `playtest_tasks`."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("playtest_tasks.py"))]
    with running(tree):
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(*call: object) -> Any:
        assert process.stdin is not None
        assert process.stdout is not None
        print(json.dumps(call), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    with process:
        yield ask


def afresh(*call: object) -> Any:
    with process_in(HERE) as ask:
        return ask(*call)


def games_a_second(name: str, released: Ask, here: Ask) -> list[float]:
    """By the released `Match`, the released `play_fast`, `Match`, the harness, and a playtest."""
    then = RELEASED_LEADER_GAMES if name == "leader" else GAMES_A_ROUND
    ways = [partial(released, way, name, then) for way in ("matches", "without_a_log")]
    ways += [partial(here, way, name, GAMES_A_ROUND) for way in ("matches", "counted", "playtest")]
    for ask in (released, here):
        ask("matches", name, 1, ROUNDS)  # Leader loads its kernel.
    rounds = [[way(seed) for way in ways] for seed in range(ROUNDS)]
    return [statistics.median(rates) for rates in zip(*rounds, strict=True)]


def two_cores(name: str, games: int) -> float:
    """Each in a new process, so that starting the other is counted."""
    with on_cores(1):
        slow, alone = afresh("comparing", name, SHARED[name], games)
    with on_cores(2):
        quick, shared = afresh("comparing", name, SHARED[name], games)
    if alone != shared:
        raise SystemExit(f"Two cores' results differ from one's in {name}.")
    return float(slow / quick)


def main() -> None:
    missed, playtests = [], {}
    print(f"Games a CPU second, and as multiples of {RELEASED}'s through Match\n")
    print("| Game | Released | Released, no log | Match | The harness | With skill games |")
    print("|---|--:|--:|--:|--:|--:|")
    with tree_of(RELEASED) as tree, process_in(tree) as released, process_in(HERE) as here:
        for name in GAMES:
            old, *rates = games_a_second(name, released, here)
            cells = (f"{rate:,.0f} ({rate / old:.1f}×)" for rate in rates)
            print(f"| {name} | {old:,.1f} | {' | '.join(cells)} |", flush=True)
            *_, harness, playtests[name] = rates
            missed += [f"{name}'s games a second"] if harness < TARGET * old else []

    print("\n| First picture, ms | In a new process | In one that has played |\n|---|--:|--:|")
    for name in GAMES:
        with process_in(HERE) as ask:
            first, later = (ask("first_picture", name, seed) for seed in (1, 2))
        print(f"| {name} | {1000 * first:.0f} | {1000 * later:.0f} |", flush=True)
        missed += [f"{name}'s first picture"] if max(first, later) > PICTURE_SECONDS else []

    print("\n| compare | Games each way | Two cores against one |\n|---|--:|--:|")
    for name in SHARED:
        games = int(round(playtests[name] * ONE_CORE_SECONDS / 2, -2))
        gain = two_cores(name, games)
        print(f"| {name} | {games:,} | {gain:.2f}×, with the same results |", flush=True)
        missed += [f"{name} on two cores"] if gain < TWO_CORE_TARGET else []
    if missed:
        raise SystemExit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
