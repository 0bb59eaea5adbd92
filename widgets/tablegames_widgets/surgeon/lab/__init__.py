"""The strategy lab: a page for clicks, and `tournament` for a notebook."""

from tablegames.surgeon.ready import booster, escaper, gambler, meddler, planner, roller

from .notebook import odds, tournament
from .page import strategy_lab

__all__ = [
    "booster",
    "escaper",
    "gambler",
    "meddler",
    "odds",
    "planner",
    "roller",
    "strategy_lab",
    "tournament",
]
