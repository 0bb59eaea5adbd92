"""A lesson out of a file's fields or a form's. Every mistake is found, and not only the first."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import msgspec

from tablegames.engine import Refusal
from tablegames.engine.values import MISSING, FieldRefusal, read_value
from tablegames.sheets.text_files import quoted

from ..steps import KINDS, Step
from .mistakes import MOST_TOLD, Mistake, Mistakes
from .plan import MAX_STEPS, LessonPlan, games

ABSENT = "this is missing"


def read_step(fields: Mapping[str, object]) -> Step:
    name = fields.get("kind")
    kind = KINDS.get(name) if isinstance(name, str) else None
    if kind is None:
        raise Mistakes([Mistake(("kind",), f"a step's kind is one of {', '.join(KINDS)}")])
    values, mistakes = _read_fields(kind, {k: v for k, v in fields.items() if k != "kind"})
    _refuse(mistakes)
    step = kind(**values)
    _refuse(_in_step(step))
    return step


def plan_of(head: Mapping[str, object], tables: Sequence[Mapping[str, object]]) -> LessonPlan:
    _refuse(_in_count(len(tables)))
    values, mistakes = _read_fields(LessonPlan, head, given="steps")
    steps: list[Any] = []
    for number, table in enumerate(tables, start=1):
        try:
            steps.append(read_step(table))
        except Mistakes as found:
            mistakes += [replace(mistake, step=number) for mistake in found.all]
    _refuse(mistakes)
    plan = LessonPlan(**values, steps=tuple(steps))
    _refuse(mistakes_in_whole(plan))
    return plan


def check_plan(plan: LessonPlan) -> None:
    """For one that was put together in Python, where no annotation is checked."""
    head = msgspec.json.decode(msgspec.json.encode(plan))
    plan_of(head, head.pop("steps"))


def _refuse(mistakes: Iterable[Mistake]) -> None:
    if found := list(mistakes):
        raise Mistakes(found)


def _read_fields(
    shape: type[msgspec.Struct], fields: Mapping[str, object], given: str = ""
) -> tuple[dict[str, Any], list[Mistake]]:
    declared = {each.name: each for each in msgspec.structs.fields(shape) if each.name != given}
    strangers = [name for name in fields if name not in declared][:MOST_TOLD]
    values, mistakes = {}, [Mistake((name,), _unknown(name, declared)) for name in strangers]
    for name, each in declared.items():
        if name not in fields:
            mistakes += [Mistake((name,), ABSENT)] if each.required else []
            continue
        try:
            values[name] = read_value(fields[name], each.type, "It")
        except FieldRefusal as refusal:
            path = (int(part) if part.isdecimal() else part for part in refusal.path)
            problem = ABSENT if refusal.problem == MISSING else refusal.problem
            mistakes.append(Mistake((name, *path), problem))
        except Refusal as refusal:
            mistakes.append(Mistake((name,), str(refusal)))
    return values, mistakes


def _unknown(name: str, known: Iterable[str]) -> str:
    if close := get_close_matches(name[:40].lower(), known, n=1):
        return f"there is no such field here. Did you mean “{close[0]}”?"
    return f"there is no such field here. There are: {', '.join(known)}"


def _in_count(steps: int) -> Iterator[Mistake]:
    if not steps:
        yield Mistake((), "a lesson needs at least one step")
    if steps > MAX_STEPS:
        yield Mistake((), f"a lesson can have at most {MAX_STEPS} steps")


def _in_step(step: Step) -> Iterator[Mistake]:
    for path, problem in (*step.common_mistakes(), *step.mistakes()):
        yield Mistake(path, problem)


def mistakes_in_whole(plan: LessonPlan) -> Iterator[Mistake]:
    if not plan.title.strip():
        yield Mistake(("title",), "some words are needed")
    if plan.game not in games():
        yield Mistake(("game",), f"a game is one of {', '.join(filter(None, games()))}")
    earlier: dict[str, Step] = {}
    for number, step in enumerate(plan.steps, start=1):
        if step.id in earlier:
            yield Mistake(("id",), f"step {plan.index(step.id) + 1} has the same id", number)
        if step.reveals and not (step.reveals in earlier and earlier[step.reveals].is_prediction):
            problem = f"no prediction with the id {quoted(step.reveals)} comes before this step"
            yield Mistake(("reveals",), problem, number)
        earlier[step.id] = step
