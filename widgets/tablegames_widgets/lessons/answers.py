"""Read what a beginner typed, generously, or refuse with what to type instead."""

import math
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real

from tablegames.engine import Refusal


def is_blank(answer: object) -> bool:
    """Whether the notebook's three dots are still there, in quotation marks or not."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip(". \n"))


def read_number(answer: object) -> float:
    """A number, or text such as `"4,000"`, `"1/6"` or `"8%"`, which is 8."""
    if isinstance(answer, tuple):
        raise Refusal("Python reads a comma as the start of a second number. Leave commas out.")
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        if isinstance(answer, str):
            top, slash, bottom = answer.replace(",", "").strip(" %").partition("/")
            answer = float(top) / float(bottom) if slash else float(top)
        if isinstance(answer, Real) and not isinstance(answer, bool):
            number = float(answer)
            if math.isfinite(number):
                return number
    raise Refusal("This answer should be one number, in digits, such as 12.")


def read_text(answer: object) -> str:
    if not isinstance(answer, str):
        raise Refusal('This answer should be words, inside quotation marks: "like this".')
    return answer


def read_choice(answer: object, choices: Sequence[str]) -> str:
    said = " ".join(answer.lower().split()) if isinstance(answer, str) else None
    if said is None or said not in choices:
        raise Refusal(f"Choose {one_of(choices)}, with the quotation marks.")
    return said


def one_of(choices: Sequence[str]) -> str:
    *most, last = (f'"{choice}"' for choice in choices)
    return f"{', '.join(most)} or {last}" if most else last
