"""What the boards of Dungeon Crawl and Towers share. `parts.html` and `setup.html` show how."""

from .setup import CardChoice, Pile

__all__ = ["CardChoice", "Pile"]
