"""What `playtest` times, in a process that may be running the released commit.

It reads a call from each line, and prints the answer. What that commit lacks is imported late.
"""

import hashlib
import json
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from random import Random

import msgspec

from tablegames.engine import AnyGame, Match, seat_ids
from tablegames.games import GAMES


def matches(name: str, games: int, seed: int) -> float:
    game = GAMES[name]
    setup = game.setup(seat_ids(game.usual_seats))
    return _rate(games, seed, lambda number: Match(game, setup, number).play_out())


def without_a_log(name: str, games: int, seed: int) -> float:
    play_fast = import_module("tablegames.engine.tournament").play_fast
    game = GAMES[name]
    setup = game.setup(seat_ids(game.usual_seats))
    bots = dict.fromkeys(setup.seats, list(game.bots.values())[-1])
    return _rate(games, seed, lambda number: play_fast(game, setup, bots, Random(number)))


def counted(name: str, games: int, seed: int) -> float:
    """With every measure taken. A game that has one bot has no games to test skill."""
    game = GAMES[name]
    strongest = {game.best_bot: game.bots[game.best_bot]}
    return _side_rate(replace(game, bots=strongest, playtester=""), games, seed)


def playtest(name: str, games: int, seed: int) -> float:
    return _side_rate(GAMES[name], games, seed)


def first_picture(name: str, seed: int) -> float:
    """A step of each side, one after the other, and their comparison."""
    from tablegames.simulation.comparison import comparison
    from tablegames.simulation.playtest import sharpen, side_of

    game, start = GAMES[name], time.perf_counter()
    rule, about = next(iter(game.house_rules.items()))
    side = side_of(game, {rule: about.default + 1}, seed=seed)
    comparison(game, sharpen(game, side.unchanged), sharpen(game, side))
    return time.perf_counter() - start


def comparing(name: str, rules: dict[str, int], games: int) -> tuple[float, str]:
    from tablegames import compare

    start = time.perf_counter()
    result = compare(name, rules, games=games)
    return time.perf_counter() - start, hashlib.sha256(msgspec.json.encode(result)).hexdigest()


def _rate(games: int, seed: int, play: Callable[[int], object]) -> float:
    start = time.process_time()
    for number in range(games):
        play(1000 * seed + number)
    return games / (time.process_time() - start)


def _side_rate(game: AnyGame, games: int, seed: int) -> float:
    from tablegames.simulation.playtest import play_games, side_of

    start = time.process_time()
    play_games(game, side_of(game, games=games, seed=seed), range(games))
    return games / (time.process_time() - start)


if __name__ == "__main__":
    for line in sys.stdin:
        task, *arguments = json.loads(line)
        print(json.dumps(globals()[task](*arguments)), flush=True)
