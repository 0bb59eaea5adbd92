"""The balance lab, as a page or from a notebook, where a result draws itself."""

from tablegames.dubious.balance import block, make_card

from .notebook import playtest
from .page import balance_lab

__all__ = ["balance_lab", "block", "make_card", "playtest"]
