"""One field of a lesson or of a step: reading it, writing it, and its value as typed."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal

from ..plans import LessonPlan, read_step
from ..plans.own import OwnLesson
from ..plans.reading import plan_of
from ..steps import Step
from ..steps.fields import Field, fields_of
from ..typed_numbers import read_typed
from . import arranging

GONE = "That field is no longer there. Another tab may have removed it."
MARKDOWN = ("text", "notes")
_WRAPPED = re.compile(r"^([^\s|#].{70,}[^\s\\])\n(?=\*{0,2}[^\W\d]|[“\"(])", re.MULTILINE)
"""A line that a file broke only for its length. In a narrower box it would look ragged."""


@dataclass(frozen=True)
class Place:
    step: str
    """Its id, or nothing for the lesson's own fields."""
    name: str
    row: int | None = None
    part: str = ""

    @property
    def path(self) -> tuple[str | int, ...]:
        return (self.name,) if self.row is None else (self.name, self.row, self.part)

    @property
    def sent(self) -> dict[str, object]:
        """As an action's field."""
        return asdict(self)

    def field(self, plan: LessonPlan) -> Field:
        whole = _named(fields_of(type(owner(plan, self.step))), self.name)
        return whole if self.row is None else _named(whole.parts, self.part)

    def value(self, plan: LessonPlan) -> Any:
        self.field(plan)
        whole = getattr(owner(plan, self.step), self.name)
        if self.row is None:
            return whole
        if not 0 <= self.row < len(whole):
            raise Refusal(GONE)
        return getattr(whole[self.row], self.part)

    def stamp(self, plan: LessonPlan) -> str:
        """It tells whether the value is still the one that a page was drawn with."""
        return hashlib.sha256(msgspec.json.encode(self.value(plan))).hexdigest()[:12]


def owner(plan: LessonPlan, step_id: str) -> LessonPlan | Step:
    return plan.step(step_id) if step_id else plan


def written(lesson: OwnLesson, step_id: str, values: Mapping[Place, object]) -> OwnLesson:
    """Read as a file's fields are, so the same rules hold. None gives a field its default."""
    fields = msgspec.json.decode(msgspec.json.encode(owner(lesson.plan, step_id)))
    for place, value in values.items():
        holder = fields if place.row is None else fields[place.name][place.row]
        holder[place.part or place.name] = value
        if value is None:
            del holder[place.part or place.name]
    if step_id:
        return arranging.swap_in(lesson, read_step(fields))
    return replace(lesson, plan=plan_of(fields, fields.pop("steps")))


def as_typed(field: Field, value: Any) -> str | bool:
    match field.input:
        case "tick":
            return bool(value)
        case "lines":
            return "\n".join(map(str, value))
        case "number":
            return "" if value is None else f"{value:.15g}"
        case "text" if field.name in MARKDOWN and "```" not in value:
            return _WRAPPED.sub(r"\1 ", value.strip())
    return str(value)


def from_typed(field: Field, typed: str | bool) -> object:
    if isinstance(typed, bool):
        return typed
    match field.input:
        case "lines":
            return [line.strip() for line in typed.splitlines() if line.strip()]
        case "number":
            return _number(typed) if typed.strip() else None
    return typed.strip()


def _number(typed: str) -> float | str:
    """What is no number is left for the field to refuse, in its own words."""
    try:
        return read_typed(typed)
    except Refusal:
        return typed


def _named(fields: tuple[Field, ...], name: str) -> Field:
    for field in fields:
        if field.name == name:
            return field
    raise Refusal(GONE)
