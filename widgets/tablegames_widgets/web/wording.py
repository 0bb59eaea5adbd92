"""School wording: one switch that swaps the designers' terms in all that a class can see."""

import re
from functools import cache

from tablegames.games import GAMES

from .. import site

TOPIC = "setting/school-wording"

# What pupils wrote (<bdi>, <textarea>) is theirs, and tags hold the ids that the rules use.
_MARKUP = re.compile(r"(<(bdi|textarea|style)\b.*?</\2>|<[^>]*>)|[^<]+", re.DOTALL)
_SPOKEN = re.compile(r'\b(?:aria-label|title|placeholder|alt|label|data-text|data-confirm)="[^"]*"')


def school_wording() -> bool:
    return bool(site.store().get("setting", "school-wording", bool))


def use_school_wording(school: bool) -> None:
    site.store().put("setting", "school-wording", school)


def worded(text: str) -> str:
    """Plain text of ours, in the wording in force."""
    return _swap(text) if school_wording() else text


def worded_html(html: str) -> str:
    if not (school_wording() and _terms()[0].search(html)):
        return html
    return _MARKUP.sub(_swap_in_markup, html)


def _swap_in_markup(found: re.Match[str]) -> str:
    if found[1] is None:
        return _swap(found[0])
    tag, bracket, rest = found[0].partition(">")
    return _SPOKEN.sub(lambda spoken: _swap(spoken[0]), tag) + bracket + rest


def _swap(text: str) -> str:
    pattern, words = _terms()

    def milder(found: re.Match[str]) -> str:
        said, word = found[0], words[" ".join(found[0].lower().split())]
        if said.islower():
            return word.lower()
        return word.upper() if said.isupper() else word[0].upper() + word[1:]

    return pattern.sub(milder, text)


@cache
def _terms() -> tuple[re.Pattern[str], dict[str, str]]:
    words = {
        term.lower(): word for game in GAMES.values() for term, word in game.school_words.items()
    }
    longest_first = sorted(words, key=len, reverse=True)
    choices = "|".join(r"\s+".join(map(re.escape, term.split())) for term in longest_first)
    return re.compile(rf"\b(?:{choices or '(?!)'})\b", re.IGNORECASE | re.ASCII), words
