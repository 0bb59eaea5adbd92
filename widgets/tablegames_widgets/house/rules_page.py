"""A game's rules, or its guide to making cards, as they read with some house rules."""

from ..web import render
from .house import House


def rules_text(game: str, house: House, *, cards: bool = False) -> str:
    """Markdown."""
    page = f"{game}/{'guide' if cards else 'rules'}.md"
    return str(render(page, house=house, ruled=house.ruled))
