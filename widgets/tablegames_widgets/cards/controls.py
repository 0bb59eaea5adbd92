"""The controls that edit a value, read from its fields so that each is declared once."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import msgspec.inspect as types

from tablegames.engine import Value
from tablegames.engine.cards import Card


@dataclass(frozen=True)
class Control:
    name: str
    title: str
    description: str
    default: object
    kind: Literal["tick", "number", "choice", "words"]
    choices: tuple[object, ...] = ()
    least: int | None = None
    most: int | None = None


@cache
def controls_of(value: type[Value]) -> tuple[Control, ...]:
    """The titled fields that one control can show, other than those that every card has."""
    shape = types.type_info(value)
    assert isinstance(shape, types.StructType)
    fields = (field for field in shape.fields if field.name not in Card.__struct_fields__)
    return tuple(control for field in fields if (control := _control(field)))


def _control(field: types.Field) -> Control | None:
    if not isinstance(field.type, types.Metadata):
        return None
    about = field.type.extra_json_schema or {}
    if "title" not in about:
        return None
    common = (field.name, about["title"], about.get("description", ""), field.default)
    match field.type.type:
        case types.BoolType():
            return Control(*common, "tick")
        case types.IntType(ge=least, le=most):
            return Control(*common, "number", least=least, most=most)
        case types.LiteralType(values=choices):
            return Control(*common, "choice", choices)
        case types.StrType(max_length=most):
            return Control(*common, "words", most=most)
    return None
