"""School wording leaves a player's own words alone. One of our prompts is not their own."""

from markupsafe import Markup, escape

from tablegames.ward import GAME
from tablegames.ward.content import MILDER_PROMPTS

from ..web.templates import own
from ..web.wording import worded


def told(words: str) -> Markup:
    """For a page, which is reworded once it is finished."""
    return escape(words) if words in MILDER_PROMPTS else own(words)


def milder(words: str) -> str:
    """For words that will be shortened or downloaded, and so must be reworded first."""
    return worded(words, GAME.name) if words in MILDER_PROMPTS else words
