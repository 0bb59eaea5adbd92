"""The boards: one line a game."""

from . import leader, ward
from .boards import Board

BOARDS: dict[str, Board] = {
    "ward": ward.BOARD,
    "leader": leader.BOARD,
}
