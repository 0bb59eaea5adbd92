"""What is true of a table but no part of its game."""

import time
from typing import Literal

from tablegames.engine import Value

from .seats import Players, Seat, Seating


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

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def seconds_left(self) -> float | None:
        if self.timer_ends is None:
            return None
        return max(0.0, self.timer_ends - (self.paused_at or time.time()))
