"""The front of a card, on screen and on paper alike."""

import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from functools import cache

from markupsafe import Markup, escape

from tablegames.engine.cards import Card
from tablegames.games import GAMES

from ..web import render
from .controls import controls_of
from .design import design_of
from .illustration import illustration

_UNSAID = (False, "", "none", "nothing")


def card_face(
    card: Card,
    picture_url: str | None = None,
    *,
    lines: Sequence[str] | None = None,
    pictured_as: Card | None = None,
) -> Markup:
    """It is 3 by 5 at any size: set its width with the CSS variable `--card-width`.

    `lines` replace its design's, where a table's house rules change what it does.
    `pictured_as` is the card that it is a trial version of, whose picture it keeps.
    """
    design = design_of(type(card))
    shown = [
        (control, getattr(card, control.name))
        for control in controls_of(type(card))
        if control.name not in (*design.edits, *design.told)
    ]
    corner = next((pair for pair in shown if pair[0].name == design.corner), None)
    numbers = [pair for pair in shown if pair[0].kind == "number" and pair is not corner]
    traits = [pair for pair in shown if pair[0].kind != "number" and pair[1] not in _UNSAID]
    lines, text = design.lines(card) if lines is None else lines, _in_few_lines(card.text)
    paragraphs = [*lines, *(f"{control.title}: {value}" for control, value in traits)]
    return render(
        "cards/face.html",
        card=card,
        game=_game_of(type(card)),
        picture=illustration(pictured_as or card, picture_url),
        corner=corner,
        numbers=numbers,
        traits=traits,
        lines=[underlined(line, design.keywords) for line in lines],
        text=underlined(text, design.keywords),
        hue=_hue(card),
        type_size=_type_size([*paragraphs, text, card.flavour], len(numbers)),
    )


def _game_of(card: type[Card]) -> str:
    kinds = ((name, kind) for name, game in GAMES.items() for kind in game.cards)
    return next((name for name, kind in kinds if kind.card is card), "")


def _hue(card: Card) -> int:
    """By its first letters, so that the colour settles early while a title is typed."""
    return zlib.crc32(card.title.removeprefix("The ")[:4].encode()) % 360


def keywords_on(card: Card) -> dict[str, str]:
    """The underlined words, with their meanings."""
    design = design_of(type(card))
    words = " ".join([*design.lines(card), card.text])
    return {
        word: meaning for word, meaning in design.keywords.items() if _any_of(word).search(words)
    }


def _in_few_lines(text: str) -> str:
    """A maker's line breaks are kept, unless they would push words off the card."""
    lines = [line for line in text.splitlines() if line.strip()]
    return ("\n" if len(lines) <= 8 else " ").join(lines)


def underlined(text: str, keywords: Mapping[str, str]) -> Markup:
    """Text with its keywords underlined and explained (D5)."""
    if not keywords:
        return escape(text)
    meanings = {word.casefold(): meaning for word, meaning in keywords.items()}
    parts, done = [], 0
    for found in _any_of(*keywords).finditer(text):
        meaning = meanings.get(found[1].casefold(), "")
        parts += [
            text[done : found.start()],
            Markup('<u title="{}">{}</u>').format(meaning, found[0]),
        ]
        done = found.end()
    return Markup().join([*parts, text[done:]])


@cache
def _any_of(*keywords: str) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(keywords, key=len, reverse=True)))
    return re.compile(rf"\b({choices})(?:s|d|p?ed|led)?\b", re.IGNORECASE)


def _type_size(paragraphs: list[str], numbers: int) -> float:
    """The largest sure to fit, in hundredths of the card's width. The picture takes what is left.

    Paper runs no script to find it.
    """
    lengths = [_length(line) for text in paragraphs if text for line in text.splitlines()]
    room = 70 - 20 * -(-numbers // 4)
    size = 9.4
    while size > 2.6:
        given_up = min(42, max(0, 7 - size) * 16)  # By the picture, as the words get small.
        a_line = int(82 / (size * 0.6))
        if sum(length // a_line + 1.35 for length in lengths) * size * 1.22 <= room + given_up:
            break
        size -= 0.2
    return round(size, 1)


def _length(line: str) -> float:
    """In small letters."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in line)
    return len(line) + 0.8 * wide + 0.3 * sum(map(str.isupper, line))
