"""What is said of a try."""

from collections.abc import Callable
from typing import Literal

from tablegames.engine import Refusal, Value

from ..lesson import Hint

Mood = Literal["right", "wrong", "noted", "checking", "unread"]

TRY_AGAIN = "That is not it yet. Read the question once more, and have another go."


class Verdict(Value, omit_defaults=True):
    """One that is `unread` made no sense to its check, and so is not held against the pupil."""

    mood: Mood
    text: str = ""


NOTED = Verdict("noted")
CHECKING = Verdict("checking")


def verdict_of(check: Callable[[object], str], answer: object) -> Verdict:
    try:
        return Verdict("right", check(answer))
    except Hint as hint:
        return Verdict("wrong", str(hint))
    except Refusal as refusal:
        return Verdict("unread", str(refusal))
