"""The controls that edit a value, read from its fields so that each is declared once."""

from dataclasses import dataclass
from typing import Literal

import msgspec.inspect as types

from tablegames.engine import Value


@dataclass(frozen=True)
class Control:
    name: str
    title: str
    description: str
    default: object
    kind: Literal["tick", "number", "choice", "words", "seat"]
    choices: tuple[object, ...] = ()
    least: int | None = None
    most: int | None = None


def titled_controls(value: type[Value]) -> dict[str, Control | None]:
    """A control for each field that has a title, or None where no single control can show it."""
    shape = types.type_info(value)
    assert isinstance(shape, types.StructType)
    return {
        field.name: _control(field, field.type)
        for field in shape.fields
        if isinstance(field.type, types.Metadata)
        and "title" in (field.type.extra_json_schema or {})
    }


def _control(field: types.Field, marked: types.Metadata) -> Control | None:
    about = marked.extra_json_schema or {}
    common = (field.name, about["title"], about.get("description", ""), field.default)
    match marked.type:
        case types.StrType() if (marked.extra or {}).get("seat"):
            return Control(*common, "seat")
        case types.BoolType():
            return Control(*common, "tick")
        case types.IntType(ge=least, le=most):
            return Control(*common, "number", least=least, most=most)
        case types.LiteralType(values=choices):
            return Control(*common, "choice", choices)
        case types.StrType(max_length=most):
            return Control(*common, "words", most=most)
    return None
