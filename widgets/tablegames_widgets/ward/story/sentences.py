"""Whatever a player typed, made fit to print as a sentence of its own. No word is changed."""

import re
import unicodedata

_QUOTED = re.compile(r"""["“„«]\s*([^"“”«»]+?)\s*["”“»]|['‘](?=\w)((?:[^'‘’]|['’](?=\w))+)['’]""")
_INNER_QUOTES = re.compile(r'["“]([^"“”]*)["”]')
_FIRST_WORD = re.compile(r"(^[¿¡(‘'\s]*|(?<=\w{3}[.!?]) )([^\W\d_]+)")
_LONE_I = re.compile(r"(?<![\w.'’-])i(?![\w.)-])")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_STOPS = {"CJK": "。", "HIRAGANA": "。", "KATAKANA": "。", "DEVANAGARI": "।", "THAI": ""}


def phrase(typed: str, *, english: bool) -> str:
    """With its capitals, and without any quotation marks that were typed round it."""
    words = " ".join(typed.split())
    if quoted := _QUOTED.fullmatch(words):
        words = quoted[1] or quoted[2]
    words = _APOSTROPHE.sub("’", words)
    if english:
        words = _LONE_I.sub("I", _INNER_QUOTES.sub(r"‘\1’", words))
    return _FIRST_WORD.sub(_capitalised, words).rstrip(",;: ") or words


def sentence(typed: str, *, english: bool) -> str:
    words = phrase(typed, english=english)
    last = words.rstrip("’'”)")[-1:]
    if not last or not (last.isalnum() or last == "%" or unicodedata.category(last) == "Mc"):
        return words
    script = unicodedata.name(last, "").partition(" ")[0]
    return words + _STOPS.get(script, ".")


def leading_on(spoken: str) -> str:
    """A sentence as it stands before “said so-and-so”."""
    return re.sub(r"(?<!\.)\.$", ",", spoken)


def _capitalised(found: re.Match[str]) -> str:
    """A word with capitals of its own, such as iPad, keeps them."""
    before, word = found.groups()
    return before + (word.capitalize() if word.islower() else word)
