"""Colours, effects, chances and cell counts, as people type them."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from tablegames.engine import Refusal, require
from tablegames.sheets.text_files import quoted, visible

from ..cells import COLOURS, Colour

Effect = Literal["destroy", "create"]
EFFECTS: tuple[Effect, ...] = ("destroy", "create")

_PER_CENT = r"%|per ?cent"
_NUMBER = re.compile(rf"\+?((?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{{1,3}})?) ?({_PER_CENT})?")
_THOUSANDS = r"\d{1,3}(?:[, ]\d{3})+"
_FRACTION = re.compile(rf"(?:0 )?(\d+) ?(?:/|⁄|in|out of) ?({_THOUSANDS}|\d+)")
_DATE = re.compile(r"\d+([-/.])\d+\1\d+.*|\d+[-/. ]+[a-z]{3}\.?([-/ ]\d+)?|[a-z]{3}[-/ ]\d+")
_HOW = "Write a chance as 10%, 0.1 or 1/10."


def plain(text: str) -> str:
    """Without the differences that make no difference: case, spacing and typography."""
    return " ".join(unicodedata.normalize("NFKC", visible(text)).lower().split())


def read_colour(text: str) -> Colour:
    require(isinstance(text, str), "Name a colour in quotes, such as “black”.")
    word = str(text) if text in COLOURS else plain(text)
    if word in COLOURS:
        return word
    choices = f"The colours are {', '.join(COLOURS[:-1])} and {COLOURS[-1]}."
    require(word, f"A colour is missing. {choices}")
    raise Refusal(f"{quoted(text)} is not a colour of cell. {_suggest(word, COLOURS) or choices}")


def read_effect(text: str) -> Effect:
    word = plain(text).removesuffix("s")
    if word in EFFECTS:
        return word
    choices = "A meeting can “destroy” or “create”."
    require(word, f"The effect is missing. {choices}")
    raise Refusal(f"{quoted(text)} is not an effect. {_suggest(word, EFFECTS) or choices}")


def _suggest(word: str, choices: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(word[:40], list(choices), n=1)
    return f"Did you mean “{nearest[0]}”?" if nearest else ""


def read_chance(text: str | float) -> float:
    """`10%`, `0.1`, `0,1` or `1/10` as a number from 0 to 1."""
    if not isinstance(text, str):
        return _without_noise(read_chance(str(text)))
    typed, shown = plain(text), quoted(text)
    require(typed, f"The chance is missing. {_HOW}")
    require(len(typed) <= 60, f"{shown} is too long to be a chance. {_HOW}")
    if number := _NUMBER.fullmatch(typed):
        chance = Fraction(Decimal(number[1].replace(",", "."))) / (100 if number[2] else 1)
        if not number[2] and 1 < chance <= 100:
            raise Refusal(f"{shown} is above 1, which means certain. Did you mean {number[1]}%?")
    elif fraction := _FRACTION.fullmatch(typed):
        out_of = int(re.sub(r"\D", "", fraction[2]))
        require(out_of, f"{shown} divides by zero. {_HOW}")
        chance = Fraction(int(fraction[1]), out_of)
    else:
        raise Refusal(f"{shown} {_why_not_a_chance(typed)}")
    require(chance <= 1, f"{shown} is more than certain. The most that a chance can be is 100%.")
    return float(chance)


def _why_not_a_chance(typed: str) -> str:
    if _DATE.fullmatch(typed):
        return "is a date. Spreadsheets turn 1/10 into one, so write the chance as 10%."
    if typed.startswith("="):
        return "is a formula with no saved result. Type the chance itself, such as 10%."
    if re.match(r"[-−–] ?[\d.,]", typed):
        return "is below zero. A chance is from 0% to 100%."
    return f"is not a chance. {_HOW}"


def _without_noise(number: float) -> float:
    """A slider's 0.30000000000000004 means 0.3."""
    short = float(f"{number:.12g}")
    return short if abs(short - number) <= 4 * math.ulp(number) else number


def write_percentage(chance: float) -> str:
    """The shortest percentage that reads back as exactly this chance."""
    number = Decimal(repr(chance)).scaleb(2).normalize()
    return f"{number:f}%" if number.adjusted() > -10 else f"{number:e}%"


def write_chance(chance: float) -> str:
    """A percentage, or a fraction such as 1/3 where the percentage would run on."""
    percentage = write_percentage(chance)
    fraction = Fraction(chance).limit_denominator(1000)
    return str(fraction) if len(percentage) > 12 and float(fraction) == chance else percentage


def read_cells(text: str) -> dict[Colour, int]:
    """`black=50, red=30` as a count for each colour named."""
    how = "Write the cells like this: black=50,red=30."
    require(len(text) <= 1000, f"That list is over the limit of 1,000 characters. {how}")
    cells: dict[Colour, int] = {}
    # Each entry runs from one word to the next, so "1,000" stays in one piece.
    for entry in re.split(r"[\s,;]+(?=[^\W\d])", plain(text).strip(" ,;")):
        require(entry, f"No cells are given. {how}")
        parts = re.fullmatch(r"([^\W\d]+) ?[=:]? ?(.*)", entry)
        if parts is None or not parts[2]:
            raise Refusal(f"{quoted(entry)} is not a colour and a count. {how}")
        colour, count = read_colour(parts[1]), parts[2]
        require(colour not in cells, f"The count for {colour} is given twice.")
        require(
            re.fullmatch(rf"\d+|{_THOUSANDS}", count),
            f"The count for {colour} must be a whole number, 0 or more, not {quoted(count)}.",
        )
        cells[colour] = int(re.sub(r"\D", "", count))
    return cells
