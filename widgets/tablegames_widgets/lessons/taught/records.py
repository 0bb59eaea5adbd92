"""What is kept of a lesson being taught."""

import time
from typing import Literal

from msgspec.structs import replace

from tablegames.engine import Value

from ..plans import LessonPlan
from ..steps import AnyStep
from ..steps.verdicts import Verdict

State = Literal["new", "working", "done", "right", "wrong", "stuck"]

STUCK_AFTER = 3
"""Wrong tries."""
MAX_TRIES = 100
MAX_TRIES_LENGTH = 40_000
"""Past either, tries go from the middle, so that the first and the latest stay."""


class Head(Value, kw_only=True):
    """Its version is that of all that is kept beside it."""

    version: Literal[1] = 1
    began: float
    edition: str
    """Another for each edit, so that the copy need be read only once."""


class Copy(Value):
    plan: LessonPlan
    asides: tuple[AnyStep, ...] = ()
    """What the teacher asked on the spur of the moment."""


class Timer(Value):
    seconds: float
    ends: float | None
    """None while the class is paused, when `seconds` is what is left."""

    @property
    def running(self) -> bool:
        return self.ends is not None

    def left(self) -> int:
        return round(self.seconds if self.ends is None else max(0, self.ends - time.time()))


class Pace(Value, omit_defaults=True):
    first: str = ""
    last: str = ""
    paused: bool = False
    aside: str = ""
    timer: Timer | None = None
    since: float = 0
    """When the class was last paused, held or let go on. Nobody has been idle for longer."""


class Pick(Value):
    pupil: str
    words: str
    """As they were when picked, whatever the pupil has written since."""
    by: tuple[str, ...]


class Shown(Value, omit_defaults=True):
    """What the teacher has done with one step in front of the class."""

    revealed: bool = False
    picks: tuple[Pick, ...] = ()
    hands: tuple[tuple[str, int], ...] = ()


class Comment(Value):
    at: float
    step: str
    text: str
    read: bool = False


class Progress(Value, omit_defaults=True):
    """One pupil's. It is written with each of their tries, so its topic stands for them all."""

    step: str = ""
    seen: tuple[str, ...] = ()
    active: float = 0
    comments: tuple[Comment, ...] = ()


class Try(Value):
    at: float
    value: str
    words: str
    verdict: Verdict
    by: tuple[str, ...]


class Answer(Value, omit_defaults=True):
    """One pupil's, to one step."""

    tries: tuple[Try, ...] = ()
    dropped: int = 0
    mark: int | None = None
    marked: str | None = None
    """The words that the mark was given for."""

    @property
    def last(self) -> Try | None:
        return self.tries[-1] if self.tries else None

    @property
    def count(self) -> int:
        return len(self.tries) + self.dropped

    @property
    def wrong(self) -> int:
        return sum(each.verdict.mood == "wrong" for each in self.tries)

    @property
    def is_right(self) -> bool:
        """A goal that has been met stays met."""
        return any(each.verdict.mood == "right" for each in self.tries)

    @property
    def is_right_first_time(self) -> bool:
        moods = (each.verdict.mood for each in self.tries)
        return next((mood for mood in moods if mood in ("right", "wrong")), "") == "right"

    @property
    def is_being_checked(self) -> bool:
        return self.last is not None and self.last.verdict.mood == "checking"

    def state(self, asks: bool, seen: bool) -> State:
        if self.last is None:
            return "new" if not seen else "working" if asks else "done"
        if self.is_right:
            return "right"
        if self.last.verdict.mood == "noted":
            return "done"
        return "stuck" if self.wrong >= STUCK_AFTER else "wrong" if self.wrong else "working"

    def and_then(self, new: Try) -> "Answer":
        tries = [*self.tries, new]
        while len(tries) > 3 and (len(tries) > MAX_TRIES or _length(tries) > MAX_TRIES_LENGTH):
            first_right = next((each for each in tries if each.verdict.mood == "right"), None)
            spare = [index for index in range(1, len(tries) - 1) if tries[index] is not first_right]
            del tries[spare[len(spare) // 2]]
        return replace(self, tries=tuple(tries), dropped=self.count + 1 - len(tries))


def _length(tries: list[Try]) -> int:
    return sum(len(each.value) + len(each.words) for each in tries)
