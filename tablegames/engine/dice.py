"""Six-sided dice, rolled on screen or on the table."""

from random import Random
from typing import Annotated

import msgspec

from .refusal import Refusal, require
from .values import Chance

Face = Annotated[int, msgspec.Meta(ge=1, le=6)]


class Dice(Chance):
    faces: tuple[Face, ...]


def roll(count: int, rng: Random) -> Dice:
    return Dice(tuple(rng.randint(1, 6) for _ in range(count)))


def read_dice(text: str) -> Dice:
    """Real dice as somebody types them: `3 5 1`, `3,5,1` or `351`."""
    marks = [mark for mark in text if not mark.isspace() and mark not in ",;+"]
    require(marks, "Type the number on each die, such as 3 5 1.")
    for mark in marks:
        if mark not in "123456":
            raise Refusal(f"A die shows 1 to 6, so “{mark}” cannot be one.")
    return Dice(tuple(int(mark) for mark in marks))
