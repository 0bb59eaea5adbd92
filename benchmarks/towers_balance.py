"""The balance report of Towers: `towers_balance.py [GAMES] [SIDE_GAMES]`. See docs/towers.md."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

from tablegames.engine import Move, SeatId, seat_ids
from tablegames.engine.shares import Share
from tablegames.engine.tournament import play_fast
from tablegames.towers import GAME, Tower, TowersSetup, balance, bots, rules

SECONDS = {"Build": 20, "Go": 10, "Stop": 5, "Dice": 5, "Lots": 5}
SECONDS_A_LOT = 15
"""Estimates of people's pace. Everyone bids at once, so the auction is timed by the lot."""


def shown(share: Share) -> str:
    return f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"


def table_of_sensible_bots(players: int, games: int) -> str:
    setup = TowersSetup(seat_ids(players))
    moves: Counter[str] = Counter()
    endings: Counter[str] = Counter()
    wins = dict.fromkeys(setup.seats, 0.0)

    def counting(tower: Tower, seat: SeatId, move: Move) -> Tower:
        moves[type(move).__name__] += 1
        return rules.apply(tower, seat, move)

    game, seated, lots = replace(GAME, apply=counting), dict.fromkeys(wins, bots.sensible), 0
    for number in range(games):
        tower = play_fast(game, setup, seated, Random(f"report/{number}"))
        outcome = rules.result(tower)
        lots += sum(bool(sale.bids) for sale in tower.sales)
        endings[outcome.ending] += 1
        for seat in outcome.winners:
            wins[seat] += 1 / len(outcome.winners)
    turns = sum(seconds * moves[name] for name, seconds in SECONDS.items()) / games / 60
    return (
        f"{players} players, {games:,} games: "
        f"seats win {', '.join(f'{count / games:.1%}' for count in wins.values())}; "
        f"the goal ends {endings['goal'] / games:.1%}; {turns:.1f} minutes of turns "
        f"and {lots * SECONDS_A_LOT / games / 60:.1f} of auction"
    )


def other_players(players: int, games: int) -> str:
    against = balance.against_sensible
    dealt, auctioned = balance.overpowered(balance.OVERPOWERED, games, 1, players)
    shares = {
        "random": against(bots.random, players, games // 4),
        "idle": against(bots.idle, players, games // 4),
        "never bids": against(bots.never_bids, players, 2 * games),
        "writes impossible": against(bots.sensible, players, games, writes=[balance.IMPOSSIBLE]),
        "writes overpowered": against(bots.sensible, players, games, writes=[balance.OVERPOWERED]),
        "overpowered, dealt": dealt,
        "overpowered, auctioned": auctioned,
    }
    return "\n".join(
        f"{players} players, {share.runs:,} games: {name} wins {shown(share)}"
        for name, share in shares.items()
    )


def main(games: int = 10_000, side_games: int = 600) -> None:
    with ProcessPoolExecutor(2) as pool:
        jobs = [pool.submit(table_of_sensible_bots, players, games) for players in GAME.seats]
        jobs += [pool.submit(other_players, players, side_games) for players in GAME.seats]
        for job in jobs:
            print(job.result(), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
