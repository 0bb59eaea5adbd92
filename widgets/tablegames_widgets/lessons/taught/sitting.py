"""One device's way through a lesson. It is shown the present step, and nothing of any other."""

import time
from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING

from markupsafe import Markup
from msgspec.structs import replace

from tablegames.engine import require

from ...web import Screen, render
from ...web.screen import Reply
from ..steps import Step
from . import marking
from .records import Comment, State
from .slot import Slot

if TYPE_CHECKING:
    from .taught import Taught

PREDICT_FIRST = "Make your prediction first."
WAIT = "Your teacher will open the next step."


@dataclass(frozen=True)
class Stop:
    id: str
    number: int
    state: State
    open: bool
    here: bool


class Sitting:
    def __init__(self, taught: "Taught", pupils: tuple[str, ...], watching: bool = False) -> None:
        self.taught = taught
        self.pupils = pupils
        self.watching = watching
        """Whether it is the teacher who is looking, which must leave no trace."""
        self._screen: tuple[Step, Screen] | None = None
        self._more_topics: Set[str] = frozenset()

    @property
    def topics(self) -> Set[str]:
        """As of its last drawing."""
        own = (self.taught.papers.topic(pupil) for pupil in self.pupils)
        inner = self._screen[1].topics if self._screen else ()
        return {*self.taught.topics, *own, *self._more_topics, *inner}

    @property
    def step(self) -> Step:
        """Where they were, or the nearest step to it that is open."""
        open_steps, ids = self.taught.open_steps, self.taught.plan.ids
        if len(open_steps) == 1:
            return open_steps[0]
        own = max(map(self.taught.progress, self.pupils), key=lambda each: each.active)
        were = next((each for each in (own.step, *reversed(own.seen)) if each in ids), ids[0])
        along = ids.index(were) - ids.index(open_steps[0].id)
        return open_steps[min(max(along, 0), len(open_steps) - 1)]

    @property
    def slot(self) -> Slot:
        return self._slot(self.step.id)

    @property
    def number(self) -> int:
        """From 1. It is 0 at a question that is not in the plan."""
        return 0 if self.taught.pace.aside else self.taught.plan.index(self.step.id) + 1

    @property
    def steps(self) -> list[Stop]:
        reachable, here, seen = self._reachable(), self.step.id, self.slot.seen
        return [
            Stop(
                step.id,
                number,
                self._slot(step.id).answer.state(step.asks, step.id in seen),
                step.id in reachable,
                step.id == here,
            )
            for number, step in enumerate(self.taught.plan.steps, start=1)
        ]

    @property
    def previous(self) -> str | None:
        return self._neighbour(-1)

    @property
    def next(self) -> str | None:
        return self._neighbour(1)

    @property
    def held_by(self) -> str:
        """Why there is no next step, unless the lesson ends here."""
        if self.next or self.step.id == self.taught.plan.ids[-1]:
            return ""
        return PREDICT_FIRST if self._awaits_prediction(self.step) else WAIT

    @property
    def finished(self) -> bool:
        """Whether the last step has been reached and, if it asks, answered."""
        return self._slot(self.taught.plan.ids[-1]).state not in ("new", "working")

    @property
    def comments(self) -> list[Comment]:
        """The oldest first. One that both of a pair were sent comes once."""
        every = (each for pupil in self.pupils for each in self.taught.progress(pupil).comments)
        in_order = sorted(every, key=lambda each: each.at)
        return list({(each.step, each.text): each for each in in_order}.values())

    def read_comments(self) -> None:
        with self.taught.keeping.transaction():
            for pupil in () if self.watching else self.pupils:
                comments = self.taught.progress(pupil).comments
                if not all(each.read for each in comments):
                    read = tuple(replace(each, read=True) for each in comments)
                    self.taught.papers.update(pupil, comments=read)

    def go(self, step_id: str) -> None:
        with self.taught.keeping.transaction():
            self._require_free_hands()
            require(step_id in self._reachable(), self.held_by or "That step is not open.")
            self._arrive(step_id)

    def render(self) -> Markup:
        step, topics = self.step, set[str]()
        if not self.watching:
            self._arrive(step.id)
            if self._screen is None:  # They have just opened the page.
                self._slot(step.id).stir()
            slots = [self._slot(each.id) for each in self.taught.steps]
            topics |= marking.check(slots, self.taught.papers.topic(self.pupils[0]))
        slot = self._slot(step.id)
        earlier = self._slot(step.reveals) if step.reveals else None
        self._more_topics = topics | slot.topics | (earlier.topics if earlier else set())
        return render(
            "lessons/steps/step.html",
            step=step,
            reveal=earlier.step.outcome(earlier) if earlier and earlier.revealed else "",
            body=Markup(self._screen_of(step).render()),
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        step = self.step
        # A question's form names its step. In a game or a lab, a field of that name is their own.
        meant = fields.get("step", step.id) if action in ("type", "send") else step.id
        if action == "type" and not self.watching and isinstance(meant, str):
            # The last letters may arrive just after the teacher has paused, or moved everyone on.
            late = self._slot(meant)
            if meant in late.seen and (meant != step.id or self.taught.pace.paused):
                return late.step.screen(late).act(action, fields)
        self._require_free_hands()
        require(meant == step.id, "The lesson has moved on. What you typed has been kept.")
        return self._screen_of(step).act(action, fields)

    def _slot(self, step_id: str) -> Slot:
        return Slot(self.taught, self.pupils, step_id, self.watching)

    def _screen_of(self, step: Step) -> Screen:
        if self._screen is None or self._screen[0] != step:
            self._screen = step, step.screen(self._slot(step.id))
        return self._screen[1]

    def _require_free_hands(self) -> None:
        require(not self.watching, "This is only a look at the pupil's screen.")
        require(not self.taught.pace.paused, "Your teacher has paused the lesson.")

    def _arrive(self, step_id: str) -> None:
        for pupil in self.pupils:
            own = self.taught.progress(pupil)
            # After a question on the spur of the moment, they go back to where they were.
            place = step_id if step_id in self.taught.plan.ids else own.step
            if step_id not in own.seen or place != own.step:
                seen = tuple(dict.fromkeys((*own.seen, step_id)))
                self.taught.papers.update(pupil, step=place, seen=seen, active=time.time())

    def _awaits_prediction(self, step: Step) -> bool:
        slot = self._slot(step.id)
        return step.is_prediction and slot.answer.last is None and not slot.revealed

    def _reachable(self) -> list[str]:
        """The open steps, up to the first that is new, or a prediction that is yet to be made."""
        steps, seen = self.taught.open_steps, self.slot.seen
        ids = [step.id for step in steps]
        here = ids.index(self.step.id)
        for index, step in enumerate(steps[here:], start=here):
            if self._awaits_prediction(step) or (index > here and step.id not in seen):
                return ids[: index + 1]
        return ids

    def _neighbour(self, by: int) -> str | None:
        reachable = self._reachable()
        index = reachable.index(self.step.id) + by
        return reachable[index] if 0 <= index < len(reachable) else None
