"""Dungeon Crawl's balance report. Run it with `python benchmarks/crawl_balance.py`."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from msgspec.structs import replace

from tablegames.crawl import CrawlSetup, balance, bots, rules
from tablegames.engine import seat_ids
from tablegames.engine.shares import Share

GAMES = 10_000
SIDE_GAMES = {2: 4000, 3: 900, 4: 600, 5: 500}
"""Two players need the most, since their margins are the narrowest."""
SEED = 2026

# Guesses at a table's pace, in seconds. A turn is the bids, the placing and the walk.
LOT, TURN, ROLL = 15, 45, 10


def shown(share: Share) -> str:
    return f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"


def table(setup: CrawlSetup, games: int) -> str:
    wins = dict.fromkeys(setup.seats, 0.0)
    total: Counter[str] = Counter()
    for crawl in balance.games_of(setup, games, SEED):
        outcome = rules.result(crawl)
        for seat in outcome.winners:
            wins[seat] += 1 / len(outcome.winners)
        total[outcome.ending] += 1
        total["turns"] += outcome.turns
        total["tries"] += sum(player.tries for player in crawl.players.values())
        total["lots"] += sum(bool(bought.bids) for bought in crawl.purchases)
    seconds = LOT * total["lots"] + TURN * total["turns"] + ROLL * total["tries"]
    return (
        f"seats {', '.join(f'{won / games:.1%}' for won in wins.values())}; "
        f"last standing {total['last_standing'] / games:.1%}; {total['turns'] / games:.1f} turns, "
        f"{total['tries'] / total['turns']:.0%} with a challenge; {seconds / games / 60:.0f} min"
    )


def findings(players: int) -> Iterator[str]:
    setup, side = CrawlSetup(seat_ids(players)), SIDE_GAMES[players]
    for bot in (bots.random, bots.idle, bots.never_bidding):
        yield f"{bot.__name__} wins {shown(balance.against_sensible(bot, players, side, SEED))}"
    for strong in (balance.CHAMPION, balance.LURE):
        dealt, auctioned = balance.overpowered(strong, side, SEED, players)
        yield f"{strong.title} wins {shown(dealt)} dealt, {shown(auctioned)} auctioned"
    for name, card in balance.EXTREMES.items():
        yield f"writing {name} cards wins {shown(balance.writing(card, players, side, SEED))}"
    count = players * setup.locations_each
    walls = tuple(replace(balance.EXTREMES["impossible"], id=f"wall-{n}") for n in range(count))
    yield f"200 games of impossible cards: {table(replace(setup, locations=walls), 200)}"
    yield f"{GAMES:,} games: {table(setup, GAMES)}"


def report(players: int) -> None:
    for finding in findings(players):
        print(f"{players} players: {finding}", flush=True)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(report, SIDE_GAMES))
