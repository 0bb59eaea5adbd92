"""How a game came out, in a few words that suit any game: for a class's summary and results."""

from dataclasses import dataclass
from typing import Literal

from tablegames.engine import SeatId


@dataclass(frozen=True)
class Part:
    """How it went for one seat."""

    seat: SeatId
    role: str
    result: str
    detail: str = ""
    words: str = ""
    """The player's own, which school wording leaves alone."""


@dataclass(frozen=True)
class Outcome:
    headline: str
    """The same for all games that ended this way, so that they can be counted."""
    tone: Literal["good", "bad", "mixed"]
    reason: str
    parts: tuple[Part, ...]
    words: str = ""
    """What it was about, in the players' own words."""
    question: str = ""
    """Something for the class to discuss."""
    label: str = ""
    """Which of a table's contests this is, if it has several: "Leader 2"."""
