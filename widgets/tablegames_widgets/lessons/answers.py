"""Read what a beginner typed, generously, or refuse with what to type instead."""

import math
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real

from tablegames.engine import Refusal

from .typed_numbers import NOT_A_NUMBER, read_typed


def is_blank(answer: object) -> bool:
    """Whether the notebook's three dots are still there, in quotation marks or not."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip(". \n"))


def read_number(answer: object, near: float | None = None) -> float:
    """A number, or text such as `"4,000"`, `"0,5"`, `"1/6"` or `"8%"`, which is 8.

    Where text could be read in two ways, as `"16.000"` can, the one closer to `near` is taken.
    """
    if isinstance(answer, str | tuple):
        return read_typed(as_typed(answer), near)
    with suppress(OverflowError):
        if isinstance(answer, Real) and not isinstance(answer, bool) and math.isfinite(answer):
            return float(answer)
    raise Refusal(NOT_A_NUMBER)


def as_typed(answer: object) -> str:
    """Python makes `(16, 0)` of 16,000 and `(0, 5)` of 0,5. This puts them together again."""
    if not isinstance(answer, tuple):
        return str(answer)
    if not (answer and all(type(part) is int and abs(part) < 1000 for part in answer)):
        raise Refusal("Python reads a comma as the start of a second number. Leave commas out.")
    first, *rest = answer
    return ",".join([str(first), *(str(part or "000") for part in rest)])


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
