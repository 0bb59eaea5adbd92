"""The last few things that happened, in words, kept in a state's `chronicle` for boards to show."""

from typing import Any, Protocol, TypeVar, cast

from msgspec.structs import replace

from tablegames.engine import SeatId, Value

LENGTH = 48
"""Enough for a round of bots' turns, so that a board can find what a person last did."""


class Line(Value):
    """It reads: `seat`'s name, `words`, `other`'s name."""

    seat: SeatId
    words: str
    other: SeatId = ""
    chosen_by: tuple[SeatId, ...] = ()
    """Whose choice it answers. The lines that follow from the same choice leave it empty."""
    dice: tuple[int, ...] = ()


class Chronicled(Protocol):
    @property
    def chronicle(self) -> tuple[Line, ...]: ...


StateT = TypeVar("StateT", bound=Chronicled)


def say(
    state: StateT,
    seat: SeatId,
    words: str,
    other: SeatId = "",
    *,
    chosen_by: tuple[SeatId, ...] = (),
    dice: tuple[int, ...] = (),
) -> StateT:
    """The state with one more line, and without its oldest if the chronicle was full."""
    lines = (*state.chronicle[1 - LENGTH :], Line(seat, words, other, chosen_by, dice))
    # A type cannot say "a value that has this field".
    return cast(StateT, replace(cast(Any, state), chronicle=lines))
