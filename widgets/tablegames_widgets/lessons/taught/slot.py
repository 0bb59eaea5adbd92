"""One pupil, or one pair, at one step."""

import time
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

from markupsafe import Markup

from tablegames.engine import require

from ..steps import Step
from ..steps.question import MAX_WORDS
from ..steps.verdicts import NOTED, Verdict
from .class_view import ClassView
from .records import Answer, State, Try

if TYPE_CHECKING:
    from .taught import Taught

STIR_SECONDS = 15
"""How often typing counts as a sign of life. Each sign redraws the teacher's grid."""


class Slot:
    """What a pair sends goes into both their records, so neither loses it when they part."""

    def __init__(
        self, taught: "Taught", pupils: tuple[str, ...], step_id: str, watching: bool = False
    ) -> None:
        self.taught = taught
        self.pupils = pupils
        self.step_id = step_id
        self.watching = watching
        """Whether its screen is the teacher's look at theirs, which must leave no trace."""
        self._papers = taught.papers

    @property
    def step(self) -> Step:
        return self.taught.step(self.step_id)

    @property
    def topics(self) -> Set[str]:
        return {
            self.taught.shown_topic(self.step_id),
            *(self._papers.topic(pupil) for pupil in self.pupils),
            *(self._papers.draft_topic(pupil, self.step_id) for pupil in self.pupils),
        }

    @property
    def answer(self) -> Answer:
        return self._papers.answer(self._leader, self.step_id)

    @property
    def draft(self) -> str:
        """What is in the box, sent or not."""
        return self._papers.draft(self._leader, self.step_id) or ""

    @property
    def unsent(self) -> bool:
        """Whether there are words that the teacher would mark, and that have not been sent."""
        last = self.answer.last
        return self.step.marked_by_hand and self.draft.strip() not in ("", last and last.value)

    @property
    def words(self) -> str:
        if self.unsent:
            return self.draft.strip()
        last = self.answer.last
        return last.words if last else ""

    @property
    def seen(self) -> Set[str]:
        return {step for pupil in self.pupils for step in self._papers.progress(pupil).seen}

    @property
    def state(self) -> State:
        return self.answer.state(self.step.asks, self.step_id in self.seen)

    @property
    def outdated_mark(self) -> int | None:
        """One that the teacher gave for other words than are there now."""
        answer = self.answer
        if answer.marked is None or not self.step.marked_by_hand:
            return None
        return None if self.words in ("", answer.marked) else answer.mark

    @property
    def score(self) -> int | None:
        """None until it has been answered and marked."""
        step, answer = self.step, self.answer
        if not step.out_of:
            return None
        if answer.mark is not None and self.outdated_mark is None:
            return min(answer.mark, step.out_of)
        if step.marked_by_hand:
            return None
        return step.out_of if answer.is_right else 0 if answer.wrong else None

    @property
    def revealed(self) -> bool:
        if self.taught.shown(self.step_id).revealed:
            return True
        if not self.step.is_prediction:
            return False
        revealers = {step.id for step in self.taught.steps if step.reveals == self.step_id}
        if revealers or self.taught.classroom:
            return not revealers.isdisjoint(self.seen)
        return self.answer.last is not None

    @property
    def closed(self) -> str:
        """Why it takes no more answers."""
        if self.revealed:
            return "The answer has been shown."
        if self.answer.is_right:
            return "You have got this one right."
        if self._is_settled(self._leader):
            return "Your prediction is locked in."
        return ""

    def class_picture(self) -> Markup:
        """For a device: with no names, and only once the teacher has revealed it to everyone."""
        if not (self.taught.classroom and self.taught.shown(self.step_id).revealed):
            return Markup()
        return ClassView(self.taught, self.step, {}).picture()

    def type(self, text: str) -> None:
        require(len(text) <= MAX_WORDS, f"An answer can be at most {MAX_WORDS:,} characters long.")
        with self.taught.keeping.transaction():
            if self.closed:
                return
            shared = self.draft
            for pupil in self._answering:
                self._set_aside(pupil, shared)
                self._papers.keep_draft(pupil, self.step_id, text)
            self.stir()

    def send(self, typed: str) -> None:
        self.type(typed)  # Kept even if it is refused.
        with self.taught.keeping.transaction():
            step, answer = self.step, self.answer
            value = step.read(typed)
            if answer.last and answer.last.value == value and answer.last.by == self.pupils:
                return
            require(not self.closed, self.closed)
            require(not answer.is_being_checked, "Your last answer is still being checked.")
            self._add(self._answering, step.words(value), step.judge(value), value)

    def record(self, words: str, verdict: Verdict, value: str = "") -> None:
        """A try that the step's own screen has judged."""
        with self.taught.keeping.transaction():
            self._add(self.pupils, words, verdict, value)

    def stir(self) -> None:
        now = time.time()
        for pupil in self.pupils:
            if now - self._papers.progress(pupil).active > STIR_SECONDS:
                self._papers.update(pupil, active=now)

    @property
    def _answering(self) -> list[str]:
        return [pupil for pupil in self.pupils if not self._is_settled(pupil)]

    @property
    def _leader(self) -> str:
        """Whose record a pair is shown: one who can still answer, and has done the most."""
        if len(self.pupils) == 1:
            return self.pupils[0]

        def done(pupil: str) -> tuple[int, int]:
            draft = self._papers.draft(pupil, self.step_id) or ""
            return self._papers.answer(pupil, self.step_id).count, len(draft)

        return max(self._answering or self.pupils, key=done)

    def _is_settled(self, pupil: str) -> bool:
        """Whether they have it right, or have made their prediction and gone on."""
        answer, ids = self._papers.answer(pupil, self.step_id), self.taught.plan.ids
        if answer.last and self.step.is_prediction and self.step_id in ids:
            later = ids[ids.index(self.step_id) + 1 :]
            return not set(self._papers.progress(pupil).seen).isdisjoint(later)
        return answer.is_right

    def _set_aside(self, pupil: str, shared: str) -> None:
        """Keep as a try what one of a pair wrote alone, before their shared words replace it."""
        own = self.taught.slot((pupil,), self.step_id)
        if own.draft != shared and own.unsent:
            own.record(own.words, NOTED, own.words)

    def _add(self, pupils: Sequence[str], words: str, verdict: Verdict, value: str) -> None:
        new = Try(time.time(), value, words, verdict, self.pupils)
        for pupil in pupils:
            answer = self._papers.answer(pupil, self.step_id)
            last = answer.last
            if not last or (last.value, last.words, last.verdict) != (value, words, verdict):
                self._papers.keep_answer(pupil, self.step_id, answer.and_then(new), active=new.at)
