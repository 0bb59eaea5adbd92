"""Checks that take thousands of runs. A try is kept first, and its verdict when that is ready."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from tablegames.engine import Value

from ...labs import Summary
from ...labs.workers import Job, workers
from ..steps.verdicts import Verdict
from .slot import Slot


class _Asked(Value):
    step: Any
    value: str


@dataclass(frozen=True)
class _Judged:
    verdict: Verdict
    progress: float = 1


class _Checking:
    """The workers' task. Equal answers to one step are checked once."""

    name = "lesson-check"

    def sharpen(self, asked: _Asked, _so_far: _Judged | None) -> _Judged:
        return _Judged(asked.step.judge_slowly(asked.value))

    def summary(self, _asked: _Asked, judged: _Judged) -> Summary:
        return Summary(judged.verdict.text)

    def write(self, settings: _Asked) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(settings))


def check(slots: Iterable[Slot], owner: str) -> Set[str]:
    """Keep the verdicts that are ready and ask for the rest, whose topics it returns.

    Any page may call it, so a check that a restart cut short is taken up by the next to look.
    """
    waiting: list[Job[_Asked, _Judged]] = []
    pool = workers(False)
    for slot in slots:
        for pupil in slot.pupils:
            last = slot.taught.papers.answer(pupil, slot.step_id).last
            if last is None or last.verdict.mood != "checking":
                continue
            job = pool.job(_Checking(), _Asked(slot.step, last.value))
            run = job.run
            if not run.over:
                waiting.append(job)
                continue
            verdict = run.result.verdict if run.result else Verdict("unread", run.failure)
            _keep(slot, pupil, last.value, verdict)
    if waiting:
        pool.ask(owner, waiting)
    return {job.topic for job in waiting}


def _keep(slot: Slot, pupil: str, value: str, verdict: Verdict) -> None:
    papers = slot.taught.papers
    with slot.taught.keeping.transaction():
        answer = papers.answer(pupil, slot.step_id)
        tries = tuple(
            replace(each, verdict=verdict)
            if (each.value, each.verdict.mood) == (value, "checking")
            else each
            for each in answer.tries
        )
        papers.keep_answer(pupil, slot.step_id, replace(answer, tries=tries))
