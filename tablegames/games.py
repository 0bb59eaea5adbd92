"""The registry: one line a game."""

from . import leader, ward
from .engine import AnyGame

GAMES: dict[str, AnyGame] = {
    "ward": ward.GAME,
    "leader": leader.GAME,
}
