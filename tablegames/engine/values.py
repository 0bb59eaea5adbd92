"""The immutable, typed values that set-ups, states, moves and views are made of."""

import re
from collections.abc import Iterable
from typing import Annotated, TypeVar, dataclass_transform

import msgspec

from .refusal import Refusal

T = TypeVar("T")

SeatId = str
CHANCE: SeatId = "chance"
FACILITATOR: SeatId = "facilitator"
AUDIENCE: SeatId = "audience"

MAX_DEPTH = 32
"""Of lists and objects. What is nested near Python's own limit can be stored but not read back."""

MAX_WORDS = 300
Words = Annotated[str, msgspec.Meta(max_length=MAX_WORDS, extra={"words": True})]
"""Text that a player wrote. The rules never depend on it, so a teacher can edit it later."""


# msgspec passes `frozen` on to subclasses; the decorator tells type checkers so.
@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """Change one with `msgspec.structs.replace`."""


class Setup(Value):
    """Who plays. A game adds its options, each with a default and a `msgspec.Meta` title."""

    seats: tuple[SeatId, ...]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


class Move(Value, tag=_snake_case, tag_field="type"):
    """What a seat does. Its class name, in snake case, is its name in a save."""


class Note(Move):
    """A seat's private jotting. It leaves the seat's draft alone, and outdates no page."""


class Call(Move):
    """A move that only the facilitator may make."""


class Chance(Move):
    """The outcome of a roll, a draw or a simulation."""


ANY_KEY = "..."
"""In a field's path. msgspec does not say which of a dict's values was at fault."""
MISSING = "an answer is needed"


class FieldRefusal(Refusal):
    """Its sentence names the field as a file would. A page says `problem` of its own label."""

    def __init__(self, reason: str, path: tuple[str, ...] = (), problem: str = "") -> None:
        super().__init__(reason)
        self.path = path
        self.problem = problem


def seat_ids(count: int) -> tuple[SeatId, ...]:
    return tuple(f"s{number}" for number in range(1, count + 1))


def read_value(data: object, kind: type[T], what: str, deepest: int = MAX_DEPTH) -> T:
    """Build a value from JSON-like data or form fields, or refuse it by field."""
    too_deep = f"{what} cannot be used: it is nested too deeply."
    try:
        # Half an emoji can arrive in JSON, but could never be stored or shown.
        encoded = msgspec.json.encode(data)
        value: T = msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise _field_refusal(what, str(error)) from None
    except UnicodeError:
        raise Refusal(f"{what} cannot be used: it holds broken text.") from None
    except RecursionError:
        raise Refusal(too_deep) from None
    # Counting brackets spares nearly every move the walk.
    if encoded.count(b"[") + encoded.count(b"{") > deepest and _depth(data) > deepest:
        raise Refusal(too_deep)
    return value


def _depth(data: object) -> int:
    depth, level = 0, [data]
    while holders := [each for each in level if isinstance(each, dict | list | tuple)]:
        level = [part for each in holders for part in _parts(each)]
        depth += 1
    return depth


def _parts(holder: Iterable[object]) -> Iterable[object]:
    return holder.values() if isinstance(holder, dict) else holder


def _field_refusal(what: str, complaint: str) -> FieldRefusal:
    technical, _, place = complaint.partition(" - at `$")
    problem, field = _in_plain_words(technical)[:200], place.strip(".`")
    where = f"for “{field.replace('_', ' ')}”, " if field else ""
    reason = f"{what} cannot be used: {where}{problem}."
    path = tuple(re.findall(r"\w+|\.{3}", field))
    if missing := re.fullmatch(r"Object missing required field `(.*)`", technical):
        return FieldRefusal(reason, (*path, missing[1]), MISSING)
    return FieldRefusal(reason, path, problem)


def _in_plain_words(problem: str) -> str:
    for technical, plain in (
        (r"Expected `str` of length <= (\d+)", r"text can be at most \1 characters long"),
        (r"Expected `str` (?:of length >= 1$|matching regex '\\+S')", "some words are needed"),
        (r"Expected `(?:int|float)` >= (\S+)", r"the least allowed is \1"),
        (r"Expected `(?:int|float)` <= (\S+)", r"the most allowed is \1"),
        (r"Expected `(?:int|float)` > (\S+)", r"more than \1 is needed"),
        (r"Expected `(?:int|float)` < (\S+)", r"less than \1 is needed"),
        (r"Expected `(?:array|object)` of length <= (\d+)", r"there can be at most \1"),
        (r"Expected `(?:array|object)` of length >= (\d+)", r"there must be at least \1"),
        (r"Expected `int(?: \| null)?`, got .*", "a whole number is needed"),
        (r"Expected `float(?: \| null)?`, got .*", "a number is needed"),
        (r"Expected `str(?: \| null)?`, got .*", "text is needed"),
        (r"Expected `bool`, got .*", "yes or no is needed"),
        (r"Expected `array`, got .*", "a list is needed"),
        (r"Object missing required field `(.*)`", r"“\1” is missing"),
        (r"Object contains unknown field `(.*)`", r"there is no such thing as “\1”"),
        (r"Invalid (?:enum )?value (.*)", r"\1 is not one of the choices"),
    ):
        problem = re.sub(technical, plain, problem)
    return problem
