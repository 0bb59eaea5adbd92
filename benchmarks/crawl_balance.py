"""The balance report of Dungeon Crawl: `python -m benchmarks.crawl_balance [GAMES]`."""

from msgspec.structs import replace

from benchmarks.auction_balance import SECONDS_A_LOT, Column, report, shown, tally
from tablegames.crawl import GAME, CrawlSetup, Location, bots, rules
from tablegames.crawl.balance import CHAMPION, EXTREMES, LURE, TRIALS, overpowered, writing
from tablegames.crawl.state import Crawl

SECONDS = {"lots": SECONDS_A_LOT, "turns": 45, "tries": 10}
"""Guesses at a table's pace. A turn is the bids, the placing and the walk."""


def counts(crawl: Crawl) -> dict[str, int]:
    return {
        rules.result(crawl).ending: 1,
        "lots": sum(bool(bought.bids) for bought in crawl.purchases),
        "turns": crawl.turns,
        "tries": sum(player.tries for player in crawl.players.values()),
    }


def all_sensible(players: int, games: int) -> Column:
    wins, total = tally(TRIALS, CrawlSetup(TRIALS.seats(players)), games, counts)
    seconds = sum(each * total[name] for name, each in SECONDS.items())
    return {
        "Wins by seat": wins,
        "Won by the last standing": f"{total['last_standing'] / games:.1%}",
        "Turns": f"{total['turns'] / games:.1f}",
        "Turns with a challenge": f"{total['tries'] / total['turns']:.0%}",
        "Minutes, estimated": f"{seconds / games / 60:.0f}",
    }


def odd_one_out(players: int, games: int) -> Column:
    careless = {
        "Plays at random": bots.random,
        "Bids nothing and always rests": bots.idle,
        "Plays well but bids nothing": bots.never_bids,
    }
    column = {"A fair share": f"{1 / players:.0%}"}
    for name, bot in careless.items():
        column[name] = shown(TRIALS.against_sensible(bot, players, games))
    for card in EXTREMES.values():
        column[f"Writes only {numbers(card)}"] = shown(writing(card, players, games))
    for name, strong in (("a 5/5/5 hero", CHAMPION), (f"an {numbers(LURE)} location", LURE)):
        both_ways = overpowered(strong, games, players=players)
        column[f"Holds {name}: dealt → auctioned"] = shown(*both_ways)
    return column | all_impossible(players, games)


def all_impossible(players: int, games: int) -> Column:
    setup, wall = CrawlSetup(TRIALS.seats(players)), EXTREMES["impossible"]
    walls = tuple(replace(wall, id=f"wall-{n}") for n in range(players * setup.locations_each))
    wins, total = tally(TRIALS, replace(setup, locations=walls), games, counts)
    return {
        f"All write {numbers(wall)}: wins by seat": wins,
        f"All write {numbers(wall)}: challenges tried": f"{total['tries']:,}",
    }


def numbers(card: Location) -> str:
    return f"{card.difficulty}/{card.damage}/{card.gold}"


if __name__ == "__main__":
    report(GAME.seats, all_sensible, odd_one_out)
