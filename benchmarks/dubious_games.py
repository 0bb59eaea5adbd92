"""How long bots take over games of Dubious, and whether time grows in line with their number."""

import time
from itertools import count

from tablegames.dubious.balance import block, make_card, playtest

CARD = make_card("Lemonade Stall", 4, block("gain_vp", 1, when="your_start"))
SEEDS = count(1)


def seconds(games: int, players: int) -> float:
    """CPU time. A playtest plays every game twice, and remembers those of a seed it has had."""
    start = time.process_time()
    playtest(CARD, games=games // 2, players=players, seed=next(SEEDS))
    return time.process_time() - start


def main() -> None:
    seconds(20, 2)
    print("| Players | Games | CPU seconds | A game, against the first row |")
    print("|---|---|---|---|")
    first = 0.0
    for players, games in ((2, 1000), (2, 250), (2, 4000), (4, 1000)):
        taken = seconds(games, players)
        first = first or taken / games
        print(f"| {players} | {games:,} | {taken:.1f} | {taken / games / first:.2f} |", flush=True)


if __name__ == "__main__":
    main()
