"""School wording: one switch that swaps the designers' terms in all that a class can see.

A game's terms apply to that game alone. A page belongs to the game in whose folder its screen lies,
or whose frame it bears: the class `game-NAME`. Where a page lists several games, each one's element
says `data-words="NAME"`.
"""

import re
from collections.abc import Mapping
from functools import cache

from jinja2 import pass_context
from jinja2.runtime import Context

from tablegames.games import GAMES
from tablegames.storage.store import Store

from .. import site

TOPIC = "setting/school-wording"

_FRAME = re.compile(r'class="(?:[^"]* )?game-(\w+)[ "]')
_WORDS_OF = re.compile(r'data-words="(\w*)"')
# What pupils wrote (<bdi>, <textarea>) is theirs, and tags hold the ids that the rules use.
_PIECE = re.compile(
    r"<(?P<kept>bdi|textarea|style)\b.*?</(?P=kept)>|<(?P<name>/?[\w-]*)[^>]*>|(?P<text>[^<]+)",
    re.DOTALL,
)
_SPOKEN = re.compile(r'\b(?:aria-label|title|placeholder|alt|label|data-text|data-confirm)="[^"]*"')


def school_wording() -> bool:
    return is_on_in(site.store())


def is_on_in(store: Store) -> bool:
    return bool(store.get("setting", "school-wording", bool))


def use_school_wording(school: bool) -> None:
    site.store().put("setting", "school-wording", school)


def game_of(html: str) -> str:
    """The game whose frame a page bears, if any."""
    return next((found[1] for found in _FRAME.finditer(html) if found[1] in GAMES), "")


def game_behind(screen: object) -> str:
    """The game in whose folder a screen lies, if any."""
    return next((name for name in type(screen).__module__.split(".") if name in GAMES), "")


def worded(text: str, game: str) -> str:
    """Plain text of ours about this game, in the wording in force."""
    return _terms_of(game).swap(text) if school_wording() else text


@pass_context
def worded_in_template(context: Context, text: str) -> str:
    """The `worded` filter. A template belongs to the game in whose folder it lies."""
    return worded(text, (context.name or "").partition("/")[0])


def worded_html(html: str, game: str = "") -> str:
    """A page in the wording in force. Unless its game is named, its frame tells."""
    if not school_wording():
        return html
    game = game or game_of(html)
    if not any(_terms_of(each).pattern.search(html) for each in {game, *_WORDS_OF.findall(html)}):
        return html
    return _PIECE.sub(_Reader(_terms_of(game)).reword, html)


class _Terms:
    """One game's terms, and the milder words for them."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self._words = {term.lower(): word for term, word in words.items()}
        longest_first = sorted(self._words, key=len, reverse=True)
        choices = "|".join(r"\s+".join(map(re.escape, term.split())) for term in longest_first)
        self.pattern = re.compile(
            rf"\b(?:{choices})\b" if choices else r"\A(?!)", re.IGNORECASE | re.ASCII
        )

    def swap(self, text: str) -> str:
        return self.pattern.sub(self._milder, text)

    def _milder(self, found: re.Match[str]) -> str:
        said, word = found[0], self._words[" ".join(found[0].lower().split())]
        if said.islower():
            return word.lower()
        return word.upper() if said.isupper() else word[0].upper() + word[1:]


def _terms_of(game: str) -> _Terms:
    return _compiled(*GAMES[game].school_words.items()) if game in GAMES else _compiled()


@cache
def _compiled(*words: tuple[str, str]) -> _Terms:
    return _Terms(dict(words))


class _Reader:
    """Goes through a page piece by piece, and knows whose terms apply where it has got to."""

    def __init__(self, terms: _Terms) -> None:
        # The open `data-words` elements, and their namesakes within, whose end tags look the same.
        self._within = [("the page", terms)]

    def reword(self, piece: re.Match[str]) -> str:
        element, terms = self._within[-1]
        if piece["text"]:
            return terms.swap(piece["text"])
        tag, bracket, rest = piece[0].partition(">")
        if piece["name"] == f"/{element}":
            self._within.pop()
        elif piece["name"] and (marked := _WORDS_OF.search(tag)):
            terms = _terms_of(marked[1])
            self._within.append((piece["name"], terms))
        elif piece["name"] == element:
            self._within.append((element, terms))
        return _SPOKEN.sub(lambda spoken: terms.swap(spoken[0]), tag) + bracket + rest
