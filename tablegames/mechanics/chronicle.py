"""The last few things that happened, in words, kept in a state's `chronicle` for boards to show."""

from typing import Any, Protocol, TypeVar, cast

from msgspec.structs import replace

from tablegames.engine import SeatId, Value

LENGTH = 12


class Line(Value):
    """It reads: `seat`'s name, `words`, `other`'s name."""

    seat: SeatId
    words: str
    other: SeatId = ""


class Chronicled(Protocol):
    @property
    def chronicle(self) -> tuple[Line, ...]: ...


StateT = TypeVar("StateT", bound=Chronicled)


def say(state: StateT, seat: SeatId, words: str, other: SeatId = "") -> StateT:
    """The state with one more line, and without its oldest if the chronicle was full."""
    lines = (*state.chronicle[1 - LENGTH :], Line(seat, words, other))
    # A type cannot say "a value that has this field".
    return cast(StateT, replace(cast(Any, state), chronicle=lines))
