"""What the labs in which bots play have in common: games, a seed, and win rates."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from tablegames.simulation.shares import Share

from ..web import render
from .kind import Control
from .records import Summary

GAMES = Control("games", "Games", words=lambda settings: f"{settings.games:,}")
SEED = Control("seed", "Seed")


def sketch(*rates: Share) -> tuple[tuple[int, int], ...]:
    return tuple((rate.hits, rate.runs) for rate in rates)


def rates_picture(labels: Sequence[str], summary: Summary, players: int) -> Markup:
    """A bar for each win rate of a `sketch`, beside the fair share."""
    rates = [Share(int(hits), int(runs)) for hits, runs in summary.sketch]
    return render("labs/bots.svg", bars=list(zip(labels, rates, strict=False)), fair=1 / players)


def rate_rows(heading: str, rates: Mapping[str, Share]) -> Iterator[tuple[str | float, ...]]:
    yield heading, "Wins", "Games", "Win rate (%)", "95% interval from", "95% interval to"
    for name, rate in rates.items():
        figures = (round(100 * share, 3) for share in (rate.value, rate.low, rate.high))
        yield name, rate.hits, rate.runs, *figures
