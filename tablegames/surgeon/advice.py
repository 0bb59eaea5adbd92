"""What to tell a beginner about a slip, in place of Python's own complaint."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from .me import CHOICES, Me

HOW_TO_ASK = 'Give me.can one choice in round brackets: me.can("roll").'

_FACTS = tuple(name for name in vars(Me) if not name.startswith("_"))
_CONSTANTS = {"true": "True", "false": "False", "none": "None", "null": "None"}
_CHANCE = {"random", "randint", "choice", "rand"}

_MISTYPED = (
    (r"[“”‘’]", 'Python needs straight quotation marks, as in "roll". These are curly.'),
    (r"^\s*(else\s*if|elsif)\b", "Python spells this elif."),
    (r"^\s*(If|Elif|Else|Return|Def|For|While)\b", "Begin this line with a small letter."),
    (r"^\s*else\s+[^\s:]", "else takes no test. Write else: alone, or use elif."),
    (r"&&", "Write and in place of &&."),
    (r"\|\|", "Write or in place of ||."),
    (r"!(?!=)", "Write not in place of !."),
    (r"=>|≥", "Write >= for “at least”."),
    (r"=<|≤", "Write <= for “at most”."),
    (r"\d\s*%\s*(:|and\b|or\b|$)", "A chance goes from 0 to 1, so write 20% as 0.2."),
    (r"^\s*(if|elif|while)\b[^:]*[^=<>!:]=(?!=)", "To compare two things, write == and not =."),
)
"""Patterns in a line that Python cannot read."""

_UNREADABLE = (
    ("expected ':'", "This line must end with a colon."),
    ("expected an indented block", "Indent the line after a colon by four more spaces."),
    ("indent|tabs", "Line this up with the rest of its block: four spaces for each level."),
    ("unterminated string", "A quotation mark is missing. They come in pairs."),
    ("never closed|unmatched|does not match", "A bracket is missing. They come in pairs."),
    ("'return' outside", "Indent this, so that it is inside your function."),
)
"""Patterns in Python's complaint about it."""

_MISUSED = (
    (
        "'(int|float|list|tuple)' object is not callable",
        "This is a value, so it takes no brackets. Only me.can needs them.",
    ),
    (r"Me\.can\(\)|'method' object", HOW_TO_ASK),
    (
        "not supported between.*('str'.*'(int|float)'|'(int|float)'.*'str')",
        "Write a number without quotation marks.",
    ),
    ("has no setter", "You can look at this, but not change it. To compare, write == and not =."),
    ("local variable", "This name is used before it is given a value. Is me. missing?"),
)
"""Patterns in Python's complaint about a line that it ran."""


def on_unreadable(line: str, complaint: str) -> str:
    code = re.sub(r"""("[^"]*"|'[^']*')|#.*""", lambda found: '""' if found[1] else "", line)
    return (
        _first_match(_MISTYPED, code)
        or _first_match(_UNREADABLE, complaint)
        or f"Python cannot read this ({complaint}). Check colons, brackets and indents."
    )


def on_misuse(complaint: str) -> str:
    return _first_match(_MISUSED, complaint) or f"Python says “{complaint[:200]}”."


def on_unknown_name(name: str, their_names: Iterable[str]) -> str:
    """`their_names` are the variables and functions that the line could have used."""
    meant = {choice: f'If it is a choice, write it as "{choice}".' for choice in CHOICES}
    meant |= {fact: f"It needs “me.” in front: me.{fact}" for fact in _FACTS}
    meant |= {word: f"Write {right}, with a capital." for word, right in _CONSTANTS.items()}
    meant |= dict.fromkeys(_CHANCE, "For chance, use me.luck.")
    meant["me"] = "Put it in the function's brackets, as in def mine(me):"
    meant |= {each.lower(): f"Did you mean {each}?" for each in their_names}
    close = get_close_matches(name.lower(), meant, n=1, cutoff=0.75)
    advice = meant[close[0]] if close else "Check its spelling, or give it a value first."
    return f"Python does not know {name}. {advice}"


def on_unknown_attribute(name: str, owner: object) -> str:
    if isinstance(owner, Me) and name in CHOICES:
        advice = f' To ask, write me.can("{name}"). To choose it, write return "{name}".'
    else:
        known = [each for each in dir(owner) if not each.startswith("_")]
        close = get_close_matches(name.lower(), known, n=1)
        advice = f" Did you mean .{close[0]}?" if close else ""
    return f"There is no .{name} here.{advice}"


def _first_match(advice: Iterable[tuple[str, str]], text: str) -> str:
    return next((words for pattern, words in advice if re.search(pattern, text)), "")
