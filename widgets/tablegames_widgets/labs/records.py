"""What is kept of somebody's work in a lab."""

from typing import Literal

import msgspec

from tablegames.engine import Value


class Summary(Value):
    """Enough of a result for a list of tries and a teacher's wall, with nothing worked out anew."""

    headline: str
    figure: float | None = None
    """The one number by which to compare tries."""
    sketch: tuple[tuple[float, ...], ...] = ()
    """Whatever numbers the lab's small picture needs."""
    spread: tuple[float, float] | None = None
    """The figure's 95% interval."""


class Try(Value, kw_only=True):
    number: int
    began: float
    at: float
    """When it was last changed, which is later than `began` if a slider was dragged."""
    settings: msgspec.Raw
    changes: tuple[str, ...] = ()
    """How it differs from the start."""
    step: tuple[str, ...] = ()
    """How it differs from the try that it was made from."""
    parent: int | None = None
    gesture: str = ""
    summary: Summary | None = None
    progress: float = 0
    """How far the result had got when it was summarised."""
    by: str = ""
    """Whose it was, if it was carried here from another logbook."""


class HandIn(Value):
    number: int
    note: str
    at: float


class Work(Value, kw_only=True):
    """The head of a logbook. Its version is its tries' too."""

    version: Literal[1] = 1
    start: str = ""
    """A digest of the settings that it started from."""
    numbers: tuple[int, ...] = ()
    """Of the tries that are kept, the oldest first."""
    current: int = 0
    pinned: int | None = None
    handed_in: HandIn | None = None
    draft: str = ""
    at: float = 0

    @property
    def made(self) -> int:
        """How many tries there have been, not counting the start."""
        return max(self.numbers, default=1) - 1
