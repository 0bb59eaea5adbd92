"""The screen after the last step."""

from collections.abc import Set
from dataclasses import dataclass

from tablegames.engine import require

from ..steps.question import Question
from ..taught import Sitting, Slot


@dataclass(frozen=True)
class Tally:
    asked: int
    answered: int
    checked: int
    """How many of those asked check themselves."""
    right: int
    loose_ends: list[tuple[Slot, str]]
    """Steps that the pupil can still go back to, each with what it lacks."""


class Ending:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._taught = sitting.taught
        self._name = f"ended/{sitting.pupils[0]}"

    @property
    def topics(self) -> Set[str]:
        return {self._taught.keeping.topic(self._name), *self._sitting.slot.topics}

    @property
    def is_next(self) -> bool:
        return self._sitting.step.id == self._taught.plan.ids[-1]

    @property
    def is_shown(self) -> bool:
        return self.is_next and self._taught.keeping.get(self._name, str) == self._occasion

    def reach(self) -> None:
        require(self.is_next, "The lesson has not ended yet.")
        self._taught.keeping.put(self._name, self._occasion)

    def leave(self) -> None:
        if self._taught.keeping.get(self._name, str):
            self._taught.keeping.put(self._name, None)

    def tally(self) -> Tally:
        taught, pupils = self._taught, self._sitting.pupils
        seen = self._sitting.slot.seen
        # A lab with no goal, or a game, may be there only to be looked at.
        tasks = (step for step in taught.plan.steps if step.out_of or isinstance(step, Question))
        slots = [taught.slot(pupils, step.id) for step in tasks if step.id in seen]
        checked = [slot for slot in slots if slot.step.out_of and not slot.step.marked_by_hand]
        reachable = {stop.id for stop in self._sitting.steps if stop.open}
        unfinished = (slot for slot in slots if slot.step_id in reachable and not slot.closed)
        return Tally(
            asked=len(slots),
            answered=sum(bool(slot.words) for slot in slots),
            checked=len(checked),
            right=sum(slot.answer.is_right for slot in checked),
            loose_ends=[(slot, lack) for slot in unfinished if (lack := _lack(slot))],
        )

    @property
    def _occasion(self) -> str:
        """It changes when the teacher calls the class back, or shows the last step's answer."""
        pace, last = self._taught.pace, self._taught.plan.ids[-1]
        return f"{last} {pace.first == last} {self._taught.shown(last).revealed}"


def _lack(slot: Slot) -> str:
    if slot.unsent:
        return "Written, but not sent"
    if slot.state in ("wrong", "stuck"):
        return "Not right yet"
    if slot.answer.last:
        return ""
    return "Not answered" if isinstance(slot.step, Question) else "Not finished"
