"""The registry: one line a game."""

from . import ward
from .engine import AnyGame

GAMES: dict[str, AnyGame] = {
    "ward": ward.GAME,
}
