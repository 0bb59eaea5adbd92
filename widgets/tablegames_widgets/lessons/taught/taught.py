"""One lesson being taught, and all that its teacher can do."""

import secrets
import time
from collections.abc import Sequence, Set
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import Refusal, require

from ..plans import LessonPlan, check_plan
from ..plans.plan import MAX_STEPS, NO_SUCH_STEP
from ..plans.reading import mistakes_in_whole
from ..steps import Step
from ..steps.question import MAX_WORDS
from .keeping import Keeping
from .papers import Papers
from .records import Comment, Copy, Head, Pace, Pick, Progress, Shown, Timer
from .sitting import Sitting
from .slot import Slot

ALONE = "alone"
"""The id of the one pupil in a lesson that has no class."""

MAX_SECONDS = 3 * 3600
MAX_PICKS = 6
MAX_HANDS = 999
MAX_SHOWS_OF_HANDS = 100
MAX_COMMENT = 1_000
MAX_COMMENTS = 200


class Taught:
    """It holds nothing itself, so any number of them, in any process, stay in step."""

    def __init__(self, keeping: Keeping, classroom: Classroom | None = None) -> None:
        self.keeping = keeping
        self.classroom = classroom
        self.papers = Papers(keeping)
        self.topics: Set[str] = frozenset({keeping.topic("head"), keeping.topic("pace")})

    @classmethod
    def begin(
        cls, plan: LessonPlan, keeping: Keeping, classroom: Classroom | None = None
    ) -> "Taught":
        taught = cls(keeping, classroom)
        with keeping.transaction():
            if keeping.get("head", Head) is None:
                taught._keep(Copy(plan), began=time.time())
            elif plan != taught.plan:
                taught.edit(plan)
        return taught

    @classmethod
    def alone(cls, plan: LessonPlan, name: str) -> "Taught":
        return cls.begin(plan, Keeping("solo", f"{name}/"))

    @property
    def head(self) -> Head:
        head = self.keeping.get("head", Head)
        if head is None:
            raise Refusal("That lesson is no longer here.")
        return head

    @property
    def is_sound(self) -> bool:
        """False if it came from a damaged class file, or from a newer tablegames."""
        try:
            for step_id in filter(None, (self.pace.first, self.pace.last)):
                self.plan.index(step_id)
            return bool(self.open_steps)
        except Refusal:
            return False

    @property
    def began(self) -> float:
        return self.head.began

    @property
    def plan(self) -> LessonPlan:
        return self._copy.plan

    @property
    def steps(self) -> tuple[Step, ...]:
        copy = self._copy
        return copy.plan.steps + copy.asides

    @property
    def source(self) -> str:
        """The name of the lesson that was copied, by which an edit finds its way to the class."""
        return self.keeping.get("source", str) or ""

    @source.setter
    def source(self, name: str) -> None:
        self.keeping.put("source", name)

    def steps_done(self) -> list[Step]:
        """Those that anybody has been to. One that the class skipped costs nobody a mark."""
        seen = {step for pupil in self.names() or [ALONE] for step in self.progress(pupil).seen}
        return [s for s in self.steps if s.id in seen or self.keeping.names(f"answers/{s.id}/")]

    def step(self, step_id: str) -> Step:
        for step in self.steps:
            if step.id == step_id:
                return step
        raise Refusal(NO_SUCH_STEP)

    def names(self) -> dict[str, str]:
        """By id, of all who have ever been in the class."""
        if self.classroom is None:
            return {}
        self.classroom.refresh()
        return self.classroom.register.names()

    def slot(self, pupils: Sequence[str], step_id: str) -> Slot:
        return Slot(self, tuple(pupils), step_id)

    def sitting(self, pupils: Sequence[str], watching: bool = False) -> Sitting:
        return Sitting(self, tuple(pupils), watching)

    def progress(self, pupil_id: str) -> Progress:
        return self.papers.progress(pupil_id)

    def edit(self, plan: LessonPlan) -> None:
        check_plan(plan)
        with self.keeping.transaction():
            before, pace = self._copy, self.pace
            asides = tuple(step for step in before.asides if step.id not in plan.ids)
            self._keep(Copy(plan, asides), self.began)
            for old in before.plan.steps:
                if old.id in plan.ids and (new := plan.step(old.id)) != old:
                    self._carry(old, new)
            first, last = (_stand_in(each, before.plan, plan) for each in (pace.first, pace.last))
            if first and last and plan.index(first) > plan.index(last):
                first, last = last, first
            self._set_pace(first=first, last=last)

    @property
    def pace(self) -> Pace:
        return self.keeping.get("pace", Pace) or Pace()

    @property
    def open_steps(self) -> tuple[Step, ...]:
        """Those that a pupil may be at now."""
        pace, plan = self.pace, self.plan
        if pace.aside:
            return (self.step(pace.aside),)
        first = plan.index(pace.first) if pace.first else 0
        return plan.steps[first : plan.index(pace.last) + 1 if pace.last else None]

    def hold(self, first: str, last: str | None = None) -> None:
        """With no `last`, to one step. An empty id leaves that end open."""
        with self.keeping.transaction():
            plan, last = self.plan, first if last is None else last
            start = plan.index(first) if first else 0
            require(not last or start <= plan.index(last), "The first step comes after the last.")
            if (first, last, "") != (self.pace.first, self.pace.last, self.pace.aside):
                self._set_pace(first=first, last=last, aside="", since=time.time())
            for step in plan.steps[: start + 1]:
                if step.reveals:
                    self.reveal(step.reveals)

    def free(self) -> None:
        self.hold("")

    def pause(self, paused: bool = True) -> None:
        with self.keeping.transaction():
            if paused != self.pace.paused:
                timer = self.pace.timer
                self._set_pace(paused=paused, since=time.time())
                if timer and timer.left():
                    self.set_timer(timer.left())
                for step in self.steps:
                    step.pause(self, paused)

    def set_timer(self, seconds: float | None) -> None:
        """It only tells the time. Nobody is cut off when it runs out."""
        require(0 <= (seconds or 0) <= MAX_SECONDS, "A timer can run for up to 3 hours.")
        with self.keeping.transaction():
            ends = None if self.pace.paused else time.time() + (seconds or 0)
            self._set_pace(timer=Timer(seconds, ends) if seconds else None)

    def ask(self, step: Step) -> Step:
        """Take every device to a question that is not in the plan."""
        with self.keeping.transaction():
            copy, aside = self._copy, self.pace.aside
            if aside and replace(step, id=aside) == self.step(aside):  # It was pressed twice.
                return self.step(aside)
            asked: Any = replace(step, id=copy.plan.new_id("asked"))
            check_plan(replace(copy.plan, steps=(asked,)))
            require(len(copy.asides) < MAX_STEPS, f"A lesson has room for {MAX_STEPS} questions.")
            self._keep(replace(copy, asides=(*copy.asides, asked)), self.began)
            self._set_pace(aside=asked.id)
            self.pause(False)
            return self.step(asked.id)

    def end_aside(self) -> None:
        if self.pace.aside:
            self._set_pace(aside="", since=time.time())

    def shown(self, step_id: str) -> Shown:
        return self.keeping.get(f"shown/{step_id}", Shown) or Shown()

    def shown_topic(self, step_id: str) -> str:
        return self.keeping.topic(f"shown/{step_id}")

    def reveal(self, step_id: str, on: bool = True) -> None:
        self._show(step_id, revealed=on)

    def pick(self, step_id: str, pupil_id: str, on: bool = True, words: str | None = None) -> None:
        """`words` are those that the teacher was looking at, in case they have changed since."""
        with self.keeping.transaction():
            slot = self.slot((pupil_id,), step_id)
            by = slot.answer.last.by if slot.answer.last else (pupil_id,)
            others = [pick for pick in self.shown(step_id).picks if pupil_id not in pick.by]
            picks = [pick for pick in others if pick.pupil != pupil_id]
            if on:
                words = (slot.words if words is None else words)[:MAX_WORDS]
                require(words, "There is nothing there to show yet.")
                require(len(picks) < MAX_PICKS, f"The projector has room for {MAX_PICKS} answers.")
                picks.append(Pick(pupil_id, words, by))
            self._show(step_id, picks=tuple(picks))

    def count_hands(self, step_id: str, value: str, count: int) -> None:
        require(0 <= count <= MAX_HANDS, f"A show of hands is from 0 to {MAX_HANDS}.")
        require(len(value) <= MAX_WORDS, f"An answer can be at most {MAX_WORDS:,} characters long.")
        with self.keeping.transaction():
            step, hands = self.step(step_id), dict(self.shown(step_id).hands)
            require(step.hands is not None, "That step has nothing to put hands up for.")
            hands[value if value in hands else step.read(value)] = count
            counted = tuple(each for each in hands.items() if each[1])
            require(len(counted) <= MAX_SHOWS_OF_HANDS, "That is too many different answers.")
            self._show(step_id, hands=counted)

    def comment(self, pupil_id: str, text: str, step_id: str = "") -> None:
        text = text.strip()
        require(text, "Write a comment first.")
        require(len(text) <= MAX_COMMENT, f"A comment can be at most {MAX_COMMENT:,} characters.")
        with self.keeping.transaction():
            self._require_pupil(pupil_id)
            comments = self.progress(pupil_id).comments
            if any(
                (each.step, each.text, each.read) == (step_id, text, False) for each in comments
            ):
                return
            require(len(comments) < MAX_COMMENTS, f"A pupil can have {MAX_COMMENTS} comments.")
            at = max([time.time(), *(each.at + 0.001 for each in comments)])
            self.papers.update(pupil_id, comments=(*comments, Comment(at, step_id, text)))

    def take_back(self, pupil_id: str, at: float) -> None:
        with self.keeping.transaction():
            self._require_pupil(pupil_id)
            others = (each for each in self.progress(pupil_id).comments if each.at != at)
            self.papers.update(pupil_id, comments=tuple(others))

    def mark(self, pupil_id: str, step_id: str, marks: int | None) -> None:
        """It stands in place of whatever a check gave."""
        with self.keeping.transaction():
            self._require_pupil(pupil_id)
            most = self.step(step_id).out_of
            require(0 <= (marks or 0) <= most, f"That step is marked from 0 to {most}.")
            answer = self.papers.answer(pupil_id, step_id)
            words = None if marks is None else self.slot((pupil_id,), step_id).words
            self.papers.keep_answer(pupil_id, step_id, replace(answer, mark=marks, marked=words))

    @property
    def _copy(self) -> Copy:
        return _copy_in(self.keeping, self.head.edition)

    def _keep(self, copy: Copy, began: float) -> None:
        self.keeping.put("copy", copy)
        self.keeping.put("head", Head(began=began, edition=secrets.token_hex(8)))

    def _carry(self, old: Step, new: Step) -> None:
        self.papers.mark_again(old, new)
        hands = self.shown(new.id).hands
        self._show(new.id, hands=tuple((new.carried(old, v) or v, count) for v, count in hands))

    def _set_pace(self, **changes: object) -> None:
        with self.keeping.transaction():
            if (pace := replace(self.pace, **changes)) != self.pace:
                self.keeping.put("pace", pace)

    def _show(self, step_id: str, **changes: object) -> None:
        with self.keeping.transaction():
            before = self.shown(self.step(step_id).id)
            if (shown := replace(before, **changes)) != before:
                self.keeping.put(f"shown/{step_id}", shown)

    def _require_pupil(self, pupil_id: str) -> None:
        require(pupil_id in (self.names() or [ALONE]), "That pupil is not in the class.")


@lru_cache(maxsize=32)
def _copy_in(keeping: Keeping, _edition: str) -> Copy:
    copy = keeping.get("copy", Copy)
    if copy is None or not copy.plan.steps or any(mistakes_in_whole(copy.plan)):
        raise Refusal("That lesson is damaged, and is left as it is.")
    return copy


def _stand_in(step_id: str, before: LessonPlan, after: LessonPlan) -> str:
    """For a step that was removed, the nearest before it, so that nobody is let further on."""
    if not step_id:
        return ""
    earlier = reversed(before.ids[: before.index(step_id) + 1])
    return next((each for each in earlier if each in after.ids), after.ids[0])
