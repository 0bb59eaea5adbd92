"""Playtesting: make a card in a line or two, and see what it does to a bot's win rate."""

from .making import block, make_card
from .results import Playtest
from .trial import playtest, playtesting

__all__ = ["Playtest", "block", "make_card", "playtest", "playtesting"]
