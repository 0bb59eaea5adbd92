"""Whether a table is keeping to its game's estimate. A match has no clock, so a table keeps one."""

from msgspec.structs import replace

from tablegames.engine import Value

BREAK_SECONDS = 15 * 60
"""So long without a move is the end of a sitting, and not a slow table."""
SLACK_SECONDS = 2 * 60


class Clock(Value):
    due: float
    """When the game ends if it keeps to the estimate made at this sitting's first move."""
    stops: float
    """When the sitting is over, unless somebody moves."""
    began: int = 0
    """The log's position once that first move was made."""

    def after_pause(self, since: float, now: float) -> "Clock":
        return replace(self, due=self.due + now - since, stops=self.stops + now - since)


def after_move(clock: Clock | None, now: float, seconds_left: float, position: int) -> Clock:
    if clock and now < clock.stops:
        return replace(clock, stops=now + BREAK_SECONDS)
    return Clock(now + seconds_left, now + BREAK_SECONDS, position)


def after_rewind(clock: Clock | None, position: int) -> Clock | None:
    """The estimate goes with the move that it was made at, which may have skipped to the ending."""
    return clock if clock and position >= clock.began else None
