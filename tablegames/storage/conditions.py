"""What is true of a table but no part of its game."""

import time
from typing import Literal

import msgspec

from tablegames.engine import SeatId, Value

from .clock import Clock
from .seats import Players, Seat, Seating


class Pauses(Value):
    """Phones' safety pauses. A phone is known by a mark that the store cannot tie to a pupil."""

    by: str = ""
    """The phone whose pause this is, if it is a phone's."""
    count: int = 0
    overruled: tuple[str, ...] = ()
    """Phones that the facilitator has stopped from pausing this game."""


class Conditions(Value):
    seats: tuple[Seat, ...]
    real_dice: bool = False
    sample: bool = False
    lasting: Literal["to come", "kept", "never"] = "to come"
    """What has become of the changes that outlast the game, if it makes any."""
    paused_at: float | None = None
    timer_ends: float | None = None
    notice: str = ""
    classroom: str = ""
    next_table: str = ""
    """Where these players went for their next game, so that their projector can follow."""
    showing: tuple[str, dict[str, int | str]] | None = None
    """A step, and what the facilitator picked for the projector during it."""
    players: Players | None = None
    """Who plays this game or, once it is over, who finished it. Version 1 did not record it."""
    next_seating: Seating | None = None
    """Who sits here now, if that has changed since the game ended."""

    next_if_redone: str = ""
    """The `next_table` that an undo cut off, until a move takes the game another way."""
    pauses: Pauses = Pauses()
    second_thoughts: tuple[str, int] | None = None
    """A stretch of simultaneous play, and the rewind since which only its seats have undone."""
    opened: dict[SeatId, str] = msgspec.field(default_factory=dict)
    """Seats whose secrets the panel has shown out of turn, each with the step."""
    clock: Clock | None = None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def seconds_left(self) -> float | None:
        if self.timer_ends is None:
            return None
        return max(0.0, self.timer_ends - (self.paused_at or time.time()))
