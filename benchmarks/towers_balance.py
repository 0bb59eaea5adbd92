"""The balance report of Towers: `python -m benchmarks.towers_balance [GAMES]`."""

from collections import Counter
from dataclasses import replace

from benchmarks.auction_balance import SECONDS_A_LOT, Column, report, shown, tally
from tablegames.engine import Move, SeatId
from tablegames.towers import GAME, Tower, TowersSetup, bots, ending, rules
from tablegames.towers.balance import IMPOSSIBLE, OVERPOWERED, TRIALS, overpowered, writing

SECONDS = {"Build": 20, "Go": 10, "Stop": 5, "Dice": 5, "Lots": 5}
"""Guesses at a table's pace, by the move."""


def counts(tower: Tower) -> dict[str, int]:
    return {ending.result(tower).ending: 1, "sales": sum(bool(sale.bids) for sale in tower.sales)}


def all_sensible(players: int, games: int) -> Column:
    moves: Counter[str] = Counter()

    def counting(tower: Tower, seat: SeatId, move: Move) -> Tower:
        moves[type(move).__name__] += 1
        return rules.apply(tower, seat, move)

    trials = replace(TRIALS, game=replace(GAME, apply=counting))
    wins, total = tally(trials, TowersSetup(trials.seats(players)), games, counts)
    seconds = sum(each * moves[name] for name, each in SECONDS.items())
    return {
        "Wins by seat": wins,
        "Ended by the goal floor": f"{total['goal'] / games:.1%}",
        "Minutes of turns": f"{seconds / games / 60:.1f}",
        "Minutes of auction": f"{SECONDS_A_LOT * total['sales'] / games / 60:.1f}",
    }


def odd_one_out(players: int, games: int) -> Column:
    careless = {
        "Plays at random": bots.random,
        "Bids nothing and never moves": bots.idle,
        "Plays well but bids nothing": bots.never_bids,
    }
    column = {"A fair share": f"{1 / players:.0%}"}
    for name, bot in careless.items():
        column[name] = shown(TRIALS.against_sensible(bot, players, games))
    for name, card in (("impossible", IMPOSSIBLE), ("overpowered", OVERPOWERED)):
        column[f"Writes only {name} rooms"] = shown(writing(card, players, games))
    both_ways = overpowered(OVERPOWERED, games, players=players)
    return column | {"Holds an overpowered room: dealt → auctioned": shown(*both_ways)}


if __name__ == "__main__":
    report(GAME.seats, all_sensible, odd_one_out)
