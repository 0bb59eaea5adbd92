"""Whether a table is keeping to its game's estimate. A match has no clock, so a table keeps one."""

from tablegames.engine import Value

BREAK_SECONDS = 15 * 60
"""So long without a move is the end of a sitting, and not a slow table."""
SLACK_SECONDS = 2 * 60


class Clock(Value):
    due: float
    """When the game ends if it keeps to the estimate made at this sitting's first move."""
    stops: float
    """When the sitting is over, unless somebody moves."""

    def after_pause(self, began: float, now: float) -> "Clock":
        return Clock(self.due + now - began, self.stops + now - began)


def after_move(clock: Clock | None, now: float, seconds_left: float) -> Clock:
    due = clock.due if clock and now < clock.stops else now + seconds_left
    return Clock(due, now + BREAK_SECONDS)
