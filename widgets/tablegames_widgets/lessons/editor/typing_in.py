"""What one page has typed into a lesson's fields. Each is saved alone, so tabs do not collide."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from tablegames.engine import Refusal

from ... import site
from ..plans import LessonPlan, Mistakes
from ..plans.own import own_lesson
from . import shelf
from .places import Place, as_typed, from_typed, written

CLASH = "Another tab has changed this."


@dataclass(frozen=True)
class Typed:
    text: str | bool
    was: str
    """The stamp of the stored value that it stands for or, if it is refused, would replace."""
    problem: str = ""


class Typing:
    def __init__(self, name: str) -> None:
        self.name = name
        self._typed: dict[Place, Typed] = {}

    def shown(self, plan: LessonPlan, place: Place) -> Typed:
        """Her own spelling, such as 16,000, for as long as it is what is stored, or is refused."""
        typed, stamp = self._typed.get(place), place.stamp(plan)
        if typed and (typed.problem or typed.was == stamp):
            return typed
        return Typed(as_typed(place.field(plan), place.value(plan)), stamp)

    def refused(self, plan: LessonPlan) -> dict[Place, Typed]:
        """Of the fields that are still there."""
        found = {}
        for place, typed in self._typed.items():
            with suppress(Refusal):
                if typed.problem and place.stamp(plan):
                    found[place] = typed
        return found

    def _knows(self, place: Place, was: str) -> bool:
        """Whether the page has seen the stored value, or typed it and has yet to be redrawn."""
        last = self._typed.get(place)
        return place.stamp(self._plan) in (was, last and last.was)

    def type(self, place: Place, text: str | bool, was: str) -> None:
        with site.store().transaction():
            was = place.stamp(self._plan) if self._knows(place, was) else was
            self._typed[place] = Typed(text, was, CLASH)
            self.retry(place.step)

    def retry(self, step_id: str) -> None:
        """Save what waits at a step. One field may be right only once another has changed."""
        plan = self._plan
        waiting = {
            place: typed
            for place, typed in self.refused(plan).items()
            if place.step == step_id and self._is_current(plan, place, typed)
        }
        if len(waiting) < 2 or not self._save(step_id, waiting):
            for place, typed in waiting.items():
                self._save(step_id, {place: typed})

    def insist(self, place: Place) -> None:
        """Save it over what another tab wrote."""
        if typed := self._typed.get(place):
            self.type(place, typed.text, place.stamp(self._plan))

    def forget(self, place: Place) -> None:
        self._typed.pop(place, None)

    def row_removed(self, rows: Place, row: int) -> None:
        """What was typed in the rows below moves up with them."""
        before, self._typed = self._typed, {}
        for place, typed in before.items():
            if (place.step, place.name) != (rows.step, rows.name) or place.row is None:
                self._typed[place] = typed
            elif place.row != row:
                self._typed[replace(place, row=place.row - (place.row > row))] = typed

    @property
    def _plan(self) -> LessonPlan:
        return own_lesson(self.name).plan

    def _is_current(self, plan: LessonPlan, place: Place, typed: Typed) -> bool:
        if typed.was != place.stamp(plan):
            self._typed[place] = replace(typed, problem=CLASH)
        return typed.was == place.stamp(plan)

    def _save(self, step_id: str, waiting: Mapping[Place, Typed]) -> bool:
        plan = self._plan
        values = {place: from_typed(place.field(plan), t.text) for place, t in waiting.items()}
        try:
            shelf.change(self.name, partial(written, step_id=step_id, values=values))
        except Refusal as refusal:
            for place, typed in waiting.items():
                self._typed[place] = replace(typed, problem=why(refusal, plan, place))
            return False
        plan = self._plan
        for place, typed in waiting.items():
            self._typed[place] = Typed(typed.text, place.stamp(plan))
        return True


def why(refusal: Refusal, plan: LessonPlan, place: Place) -> str:
    """A sentence to stand beside a field. It names another field only if that is at fault."""
    if not isinstance(refusal, Mistakes):
        return str(refusal)
    mistake = refusal.all[0]
    if mistake.step and mistake.step - 1 != (plan.index(place.step) if place.step else -1):
        return str(mistake)
    words = mistake.problem
    if mistake.path and mistake.path[: len(place.path)] != place.path:
        with suppress(Refusal):
            label = Place(place.step, str(mistake.path[0])).field(plan).label
            row = "".join(f", number {n + 1}" for n in mistake.path if isinstance(n, int))
            words = f"in “{label}”{row}, {words}"
    return words[0].upper() + words[1:] + ("" if words[-1] in ".?" else ".")
