"""10,000 Surgeon Races games take about ten seconds, and time grows in line with their number."""

from functools import partial

from tablegames.engine import Match, seat_ids
from tablegames.surgeon import GAME, SurgeonSetup
from tablegames.surgeon.rows import Condition, Row, as_python
from tablegames.surgeon.strategies import READY, Strategy, read_function, tournament_of

from .timing import side_by_side

FOUR = [READY[name] for name in ("roller", "escaper", "gambler", "planner")]
WRITTEN = as_python((Row("free"), Row("boost", (Condition("best_roll", "at least", 6),))))
MOST_GROWTH = 1.3


def play(strategies: list[Strategy], games: int) -> None:
    tournament_of(strategies, games=games).run()


def play_with_logs(games: int) -> None:
    for seed in range(games):
        Match(GAME, SurgeonSetup(seat_ids(4)), seed).play_out()


def main() -> None:
    written: list[Strategy] = [read_function(WRITTEN), *FOUR[1:]]
    small, watched, logged = side_by_side(
        partial(play, FOUR, 500), partial(play, written, 500), partial(play_with_logs, 50), rounds=3
    )
    (large,) = side_by_side(partial(play, FOUR, 10_000), rounds=1)
    growth = large / (20 * small)
    print(f"10,000 games of four: {large:.1f} s of CPU time")
    print(f"A game among 10,000 against one among 500: {growth:.2f} times")
    print(f"With one written strategy: {watched / small:.2f} times")
    print(f"As logged matches: {10 * logged / small:.1f} times")
    if growth > MOST_GROWTH:
        raise SystemExit(f"Time grows faster than the number of games: over {MOST_GROWTH} times.")


if __name__ == "__main__":
    main()
