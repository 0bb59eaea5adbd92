"""A field is declared once, by its annotation. The file's reader and the editor both go by that."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import inspect

Input = Literal[
    "line", "text", "number", "tick", "select", "lines", "rows", "picture", "step", "own"
]

MAX_NUMBER = 1e15

Line = Annotated[str, msgspec.Meta(max_length=200)]
Sentences = Annotated[str, msgspec.Meta(max_length=1_000, extra={"input": "text"})]
Paragraphs = Annotated[str, msgspec.Meta(max_length=5_000, extra={"input": "text"})]
Amount = Annotated[float, msgspec.Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Margin = Annotated[float, msgspec.Meta(ge=0, le=MAX_NUMBER)]

_USUAL_INPUTS: dict[type, Input] = {
    inspect.StrType: "line",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "tick",
    inspect.LiteralType: "select",
}


def field(
    label: str,
    help: str = "",
    input: Input | None = None,
    options: Any = None,
    **limits: Any,
) -> msgspec.Meta:
    """`options` returns a select's labels by value. `limits` are those of `msgspec.Meta`."""
    extra = {"input": input, "options": options}
    given = {name: value for name, value in extra.items() if value}
    return msgspec.Meta(title=label, description=help, extra=given, **limits)


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    help: str
    input: Input
    options: dict[str, str]
    parts: tuple["Field", ...]
    """The fields of each of its rows."""
    most: int | None
    """Characters, or rows."""


@cache
def fields_of(shape: type[msgspec.Struct]) -> tuple[Field, ...]:
    """Those that have a label, in the order in which they are declared."""
    described = inspect.type_info(shape)
    assert isinstance(described, inspect.StructType)
    return tuple(filter(None, map(_described, described.fields)))


def _described(declared: inspect.Field) -> Field | None:
    shape, words, extra = _unwrapped(declared.type)
    if not words.get("title"):
        return None
    usual, parts = _USUAL_INPUTS.get(type(shape), "own"), tuple[Field, ...]()
    if isinstance(shape, inspect.VarTupleType):
        item = _unwrapped(shape.item_type)[0]
        parts = fields_of(item.cls) if isinstance(item, inspect.StructType) else ()
        usual = "rows" if parts else "lines"
    options = {value: str(value) for value in getattr(shape, "values", ())}
    if "options" in extra:
        usual, options = "select", dict(extra["options"]())
    return Field(
        name=declared.name,
        label=words["title"],
        help=words.get("description", ""),
        input=extra.get("input", usual),
        options=options,
        parts=parts,
        most=getattr(shape, "max_length", None),
    )


def _unwrapped(shape: inspect.Type) -> tuple[inspect.Type, dict[str, Any], dict[str, Any]]:
    """Without its metadata, which comes beside it, and without the None that it may allow."""
    words: dict[str, Any] = {}
    extra: dict[str, Any] = {}
    while isinstance(shape, inspect.Metadata | inspect.UnionType):
        if isinstance(shape, inspect.UnionType):
            shape = shape.types[0]
        else:
            words, extra = (shape.extra_json_schema or {}) | words, (shape.extra or {}) | extra
            shape = shape.type
    return shape, words, extra
