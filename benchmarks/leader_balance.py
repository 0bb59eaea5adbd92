"""How often each Save our Leader bot wins whole games, and how long a mystery takes to make."""

import math
import statistics
import time
from itertools import product

from tablegames.engine import Match, seat_ids
from tablegames.leader import GAME, PRESETS, LeaderSetup, Rules, mystery, warm_up

LEADERS = 10
DEFAULT_GAMES = 2000
MYSTERIES, MYSTERY_GAMES = 10, 300
TIMED_SEEDS = 40


def virus_share(rules: Rules, virus: str, doctor: str, games: int, first_seed: int = 0) -> float:
    """Bots ignore other leaders, so each leader is a game of its own."""
    seats, wins = seat_ids(2 * LEADERS), 0
    for seed in range(first_seed, first_seed + games // LEADERS):
        match = Match(GAME, LeaderSetup(seats, rules=rules), seed)
        match.settle(dict(zip(seats, [virus, doctor] * LEADERS, strict=True)))
        wins += sum(not chart.verdict.lives for chart in match.view().leaders if chart.verdict)
    return wins / games


def with_margin(share: float, games: int) -> str:
    return f"{share:.1%} ± {196 * math.sqrt(share * (1 - share) / games):.1f}"


def main() -> None:
    warm_up()
    mysteries, seconds = [], []
    for seed in range(TIMED_SEEDS):
        start = time.process_time()
        mysteries.append(mystery.generate(seed))
        seconds.append(time.process_time() - start)
    print(f"A mystery: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")

    print("| Virus | Doctor | Default rules | Mysteries: mean | Mysteries: range |")
    for virus, doctor in product(GAME.bots, repeat=2):
        default = virus_share(PRESETS[0].rules, virus, doctor, DEFAULT_GAMES)
        shares = [
            virus_share(rules, virus, doctor, MYSTERY_GAMES, first_seed=1000 * number)
            for number, rules in enumerate(mysteries[:MYSTERIES], 1)
        ]
        print(
            f"| {virus} | {doctor} | {with_margin(default, DEFAULT_GAMES)} "
            f"| {statistics.mean(shares):.1%} | {min(shares):.0%} to {max(shares):.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
