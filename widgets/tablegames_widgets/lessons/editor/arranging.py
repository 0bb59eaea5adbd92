"""Adding, removing and moving a lesson's steps. Each function returns the changed lesson."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.sheets.text_files import quoted

from ..plans.own import OwnLesson, Removed
from ..steps import Step

MAX_REMOVED = 50


def insert(lesson: OwnLesson, step: Step, after: str) -> OwnLesson:
    """At the end, if no step has that id."""
    steps: list[Step] = list(lesson.plan.steps)
    ids = lesson.plan.ids
    steps.insert(ids.index(after) + 1 if after in ids else len(ids), step)
    return _with(lesson, steps)


def move(lesson: OwnLesson, step_id: str, by: int) -> OwnLesson:
    steps: list[Step] = list(lesson.plan.steps)
    index = lesson.plan.index(step_id)
    steps.insert(max(index + by, 0), steps.pop(index))
    for step in _revealing_nothing(steps):
        title, prediction = quoted(step.title), quoted(lesson.plan.step(step.reveals).title)
        raise Refusal(f"{title} reveals the prediction {prediction}, so it must come after it.")
    return _with(lesson, steps)


def remove(lesson: OwnLesson, step_id: str) -> OwnLesson:
    plan, index = lesson.plan, lesson.plan.index(step_id)
    require(len(plan.steps) > 1, "A lesson needs at least one step. Add another first.")
    revealed_by = tuple(step.id for step in plan.steps if step.reveals == step_id)
    removed = Removed(plan.steps[index], tuple(plan.ids[:index]), revealed_by)
    lesson = replace(lesson, removed=(removed, *lesson.removed)[:MAX_REMOVED])
    return _with(lesson, _unlinked([step for step in plan.steps if step.id != step_id]))


def put_back(lesson: OwnLesson, step_id: str) -> OwnLesson:
    """After the nearest step that came before it, and revealed by those that revealed it."""
    plan = lesson.plan
    removed = next((each for each in lesson.removed if each.step.id == step_id), None)
    if removed is None:
        plan.index(step_id)  # Another tab has put it back, or else this refuses.
        return lesson
    steps: list[Step] = [
        replace(step, reveals=step.reveals or step_id) if step.id in removed.revealed_by else step
        for step in plan.steps
    ]
    before = next((each for each in reversed(removed.after) if each in plan.ids), None)
    steps.insert(plan.index(before) + 1 if before else 0, removed.step)
    others = tuple(each for each in lesson.removed if each != removed)
    return _with(replace(lesson, removed=others), _unlinked(steps))


def swap_in(lesson: OwnLesson, step: Step) -> OwnLesson:
    """In place of the one with its id."""
    steps: list[Step] = list(lesson.plan.steps)
    steps[lesson.plan.index(step.id)] = step
    for other in _revealing_nothing(steps):
        require(
            other is step,
            f"Step {steps.index(other) + 1} reveals this prediction. "
            "Set that step's “Reveals” to nothing first.",
        )
    return _with(lesson, steps)


def _revealing_nothing(steps: Iterable[Step]) -> Iterator[Step]:
    predictions = {""}
    for step in steps:
        if step.reveals not in predictions:
            yield step
        if step.is_prediction:
            predictions.add(step.id)


def _unlinked(steps: list[Step]) -> list[Step]:
    loose = {step.id for step in _revealing_nothing(steps)}
    return [replace(step, reveals="") if step.id in loose else step for step in steps]


def _with(lesson: OwnLesson, steps: Iterable[Any]) -> OwnLesson:
    return replace(lesson, plan=replace(lesson.plan, steps=tuple(steps)))
