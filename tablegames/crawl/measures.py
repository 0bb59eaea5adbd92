"""What a playtest counts in a crawl. Nothing here changes how a game goes."""

from tablegames.engine import Measure, SeatId

from .rules import result
from .state import Crawl

_FALLEN = -1.0
"""Below any gold, since a hero who is out cannot win."""


def scores(crawl: Crawl) -> dict[SeatId, float]:
    """C7: gold, counting unspent menace. Nobody is ahead while the cards are being shared out."""
    if not crawl.round:
        return dict.fromkeys(crawl.players, 0.0)
    rate = crawl.setup.menace_per_gold
    return {seat: _FALLEN if p.out else p.score(rate) for seat, p in crawl.players.items()}


def _heroes_out(crawl: Crawl) -> float:
    return 1 - len(crawl.standing) / len(crawl.players)


def _challenges(crawl: Crawl) -> float:
    return sum(tile.tries for tile in crawl.tiles) / crawl.turns


def _cleared(crawl: Crawl) -> float:
    return sum(bool(tile.cleared_by) for tile in crawl.tiles) / len(crawl.tiles)


def _winning_gold(crawl: Crawl) -> float:
    end = result(crawl)
    return end.scores[end.winners[0]]


MEASURES: tuple[Measure[Crawl], ...] = (
    Measure("heroes_out", "Heroes who are knocked out", _heroes_out, share=True),
    Measure("challenges", "Turns with a challenge", _challenges, share=True),
    Measure("cleared", "Locations that are cleared", _cleared, share=True),
    Measure("winning_gold", "The winner’s gold", _winning_gold),
)

ENDINGS: tuple[Measure[Crawl], ...] = (
    Measure(
        "last_standing",
        "One hero is left standing",
        lambda crawl: result(crawl).ending == "last_standing",
        share=True,
    ),
    Measure(
        "all_placed",
        "Every location is placed",
        lambda crawl: result(crawl).ending == "all_placed",
        share=True,
    ),
)
