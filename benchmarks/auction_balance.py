"""What the balance reports of Dungeon Crawl and Towers share. Each prints two Markdown tables."""

import argparse
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from tablegames.simulation.processors import processors
from tablegames.simulation.shares import Share
from tablegames.simulation.trials import Trials

GAMES = 10_000
SIDE_GAMES_IN = 10
"""An experiment with one odd player gets one game in this many."""
SECONDS_A_LOT = 15
"""A guess at a table's pace. Everyone bids at once, so an auction is timed by the lot."""

Column = dict[str, str]
"""The figures for one number of players, by the name of their row."""
Measure = Callable[[int, int], Column]
"""Given the numbers of players and of games."""


def tally(
    trials: Trials[Any, Any, Any], setup: Any, games: int, count: Callable[[Any], Mapping[str, int]]
) -> tuple[str, Counter[str]]:
    """Each seat's share of the wins, with a shared win split, and the totals of `count`."""
    wins = dict.fromkeys(setup.seats, 0.0)
    totals: Counter[str] = Counter()
    for end in trials.games_of(setup, games):
        winners = trials.winners(end)
        for seat in winners:
            wins[seat] += 1 / len(winners)
        totals.update(count(end))
    return ", ".join(f"{won / games:.1%}" for won in wins.values()), totals


def shown(*shares: Share) -> str:
    return " → ".join(f"{share.value:.1%}" for share in shares)


def report(sizes: range, all_sensible: Measure, odd_one_out: Measure) -> None:
    parser = argparse.ArgumentParser(description="Print the game's balance report.")
    parser.add_argument("games", nargs="?", type=int, default=GAMES, metavar="GAMES")
    games = parser.parse_args().games
    if games < SIDE_GAMES_IN:
        parser.error(f"GAMES must be at least {SIDE_GAMES_IN}")
    with ProcessPoolExecutor(processors()) as pool:
        tables = [
            (count, pool.map(measure, sizes, [count] * len(sizes)))
            for measure, count in ((all_sensible, games), (odd_one_out, games // SIDE_GAMES_IN))
        ]
        for count, columns in tables:
            _print_table(f"{count:,} games each", dict(zip(sizes, columns, strict=True)))


def _print_table(corner: str, columns: Mapping[int, Column]) -> None:
    print(f"| {corner} | {' | '.join(f'{players} players' for players in columns)} |")
    print("|---" * (len(columns) + 1) + "|")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")
    print(flush=True)
