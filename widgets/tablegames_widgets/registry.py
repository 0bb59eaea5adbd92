"""The boards: one line a game."""

from . import ward
from .boards import Board

BOARDS: dict[str, Board] = {
    "ward": ward.BOARD,
}
