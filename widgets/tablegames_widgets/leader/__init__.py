"""Front ends for Save our Leader: the game's board, and its labs."""

from .board import BOARD

__all__ = ["BOARD"]
