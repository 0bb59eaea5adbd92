"""A playtest that draws itself in a notebook while its games are being played."""

from tablegames.dubious.balance import Playtest, playtesting
from tablegames.dubious.cards import DubiousCard

from ...charts.live import watched


def playtest(card: DubiousCard, *, games: int = 1000, players: int = 2, seed: int = 1) -> Playtest:
    """What the card does to the win rate. Stop the kernel's work (■) to keep the games so far."""
    return watched(playtesting(card, games=games, players=players, seed=seed))
