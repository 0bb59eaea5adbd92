"""What the boards of Dungeon Crawl and Towers share: set-up, the auction, pieces and news."""

from .picks import Picks
from .pieces import tokens
from .setup import CardChoice, Pile

__all__ = ["CardChoice", "Picks", "Pile", "tokens"]
