"""Words on a page. School wording leaves a player's alone, but our prompts are not their own."""

from markupsafe import Markup, escape

from tablegames.ward import GAME
from tablegames.ward.content import MILDER_PROMPTS
from tablegames.ward.settings import Setting

from ..web.templates import own
from ..web.wording import worded


def written(setting: Setting, words: str) -> Markup:
    """What a table wrote, for a page, which is reworded once it is finished."""
    return in_language(setting, words if words in MILDER_PROMPTS else own(words))


def setting_line(setting: Setting, words: str) -> Markup:
    """A setting's own line, or the English that stands in for one."""
    return in_language(setting, words, plain=words not in setting.lines.values())


def in_language(setting: Setting, words: str, *, plain: bool = False) -> Markup:
    """`plain` words are English. An English setting's need no mark, which saves phones bytes."""
    if setting.language == "en":
        return escape(words)
    language, direction = ("en", "ltr") if plain else (setting.language, setting.direction)
    return Markup('<span lang="{}" dir="{}">{}</span>').format(language, direction, words)


def milder(words: str) -> str:
    """For words that will be shortened or downloaded, and so must be reworded first."""
    return worded(words, GAME.name) if words in MILDER_PROMPTS else words
