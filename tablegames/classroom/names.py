"""Telling a pupil's name from whatever else stands in a class list."""

import re
import tomllib
from importlib.resources import files
from typing import NamedTuple

from tablegames.sheets.headings import spelling
from tablegames.storage.seats import printable_name

WORDS: dict[str, dict[str, list[str]]] = tomllib.loads(
    files(__package__).joinpath("roster_words.toml").read_text("utf-8")
)
MAX_CELL = 200
"""Of a cell, no more is looked at."""
ADDRESS = re.compile(r"[<(\[]?[^\s<>(),;@]{1,64}@[^\s<>(),;@]+[>)\]]?")

_ROWS = {name: set(map(spelling, words)) for name, words in WORDS["rows"].items()}
_NAMES = WORDS["names"]
_BULLET = re.compile(r"^(\d+[.)]\s*|\d+\s+(- )?|[-*•–·]\s+|(?i:to|cc|bcc):\s*)")
_FORM = re.compile(r"\d{1,2}[A-Za-z]\d? ")
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_NOTE = re.compile(
    rf"\b(?i:{'|'.join(_NAMES['note_stems'])})|\b({'|'.join(_NAMES['note_codes'])})\b"
)
_REMARK = re.compile(rf"\s[-–—]\s|\s{{3}}(?=[a-z])|[:;\t]|(?<=\s)({_NOTE.pattern})")


class Name(NamedTuple):
    given: str
    family: str = ""

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()


def bare(cell: str) -> str:
    """A cell without its bullet or number, any email address, or a remark after the name."""
    text = _BULLET.sub("", ADDRESS.sub("", cell[:MAX_CELL]).strip())
    return printable_name(_REMARK.split(_BRACKETS.sub(" ", text))[0]).strip(' ,"')


def has_remark(cell: str) -> bool:
    text = _BULLET.sub("", ADDRESS.sub("", cell[:MAX_CELL]).strip())
    return bool(_BRACKETS.search(text) or _REMARK.search(text))


def is_note(cell: str) -> bool:
    return bool(_NOTE.match(cell))


def is_suffix(word: str) -> bool:
    return spelling(word) in _NAMES["suffixes"]


def looks_like_name(cell: str) -> bool:
    """A few words of letters, none in lower case but such as "van" and "d’Arcy"."""
    words = bare(cell).replace(",", " ").split()
    proper = [word for word in words if word not in _NAMES["particles"]]
    return (
        0 < len(proper) <= 6
        and not is_note(cell)
        and not any(word.islower() or re.search(r"[\d/=?!%&+]", word) for word in proper)
        and any(map(str.isalpha, proper[0]))
    )


def name_from(whole: str, first: str, preferred: str, last: str) -> Name:
    """A name out of whichever of these columns a list has."""
    whole, first, preferred, last = map(bare, (whole, first, preferred, last))
    if first and last:
        name = Name(first, last)
    elif whole and first and (whole == first or not _within(first, whole)):
        name = Name(first, whole)  # Beside "Vorname" or "Prénom", "Name" is the last name.
    elif whole and last and not _within(last, whole):
        name = Name(whole, last)
    else:
        name = _split(whole or first or last) if whole or not preferred else Name(first, last)
    if not any(map(str.isalpha, preferred)) or spelling(preferred) in ("na", "none"):
        return name
    return _split(preferred) if _within(name.family, preferred) else Name(preferred, name.family)


def is_summary(text: str) -> bool:
    """Such as "Class average", "Total: 28 pupils", "Year 9" or a gradebook's test student."""
    words = [spelling(word) for word in re.findall(r"[^\W\d_]+", ADDRESS.sub("", text[:MAX_CELL]))]
    if not words:
        return False
    if words[0] in _ROWS["openings"] or words[-1] in _ROWS["endings"] or _FORM.match(text):
        return True
    if words[0] in _ROWS["labels"] and re.match(r"\W*[^\W\d]+( list)?\s*(:|[-–]? ?\d)", text):
        return True
    if not set(words) <= _ROWS["sure"] | _ROWS["unsure"] or re.search(r"[^\W\d]\d", text):
        return False
    named = len(set(words)) == 1 or (words[-1] in _ROWS["surnames"] and text.istitle())
    return not named or not _ROWS["sure"].isdisjoint(words)


def may_be_summary(text: str) -> bool:
    """Such as "Max", which is as likely to be a pupil."""
    return spelling(text) in _ROWS["unsure"]


def is_not_a_pupils(standing: str) -> bool:
    return spelling(standing) in _ROWS["not_pupils"]


def _split(whole: str) -> Name:
    before, *after = (part.strip() for part in whole.split(","))
    suffixes = [part for part in after if is_suffix(part)]
    given = next((part for part in after if part not in suffixes), "")
    if given and (looks_like_name(given) or whole.islower()):
        return Name(given, " ".join([before, *suffixes]))
    given, _, family = " ".join([before, *suffixes]).partition(" ")
    return Name(given, family)


def _within(part: str, whole: str) -> bool:
    return bool(part) and f" {part} ".casefold() in f" {whole.replace(',', ' ')} ".casefold()
