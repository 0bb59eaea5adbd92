"""The numbers in a rule book that a table may change. Each is a field of its game's set-up."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from numbers import Real
from types import MappingProxyType

import msgspec
from msgspec import inspect

from .values import Setup, Value

HouseRules = Mapping[str, int]
"""Values by name. A rule that is left out has the designer's."""


class HouseRule(Value):
    title: str
    clause: str
    default: int
    """The designer's value."""
    low: int
    high: int
    about: str = ""
    beyond_bots: str = ""
    """What people would do about a change, and the bots do not. Empty if they adapt to it."""
    minor: bool = False
    """It is listed after the rest, wherever its field stands."""


def house_rule(
    title: str,
    clause: str,
    low: int,
    high: int,
    about: str = "",
    *,
    beyond_bots: str = "",
    minor: bool = False,
) -> msgspec.Meta:
    """For `Annotated[int, ...]`. The field's default is the designer's value."""
    told = {"title": title, "clause": clause, "about": about, "beyond_bots": beyond_bots}
    return msgspec.Meta(
        ge=low, le=high, extra={"house_rule": {"low": low, "high": high, "minor": minor, **told}}
    )


def whole_number(given: object) -> int | None:
    """However it is held or typed: NumPy's 5, 5.0 and "05" will all do."""
    if isinstance(given, str | Real) and not isinstance(given, bool):
        with suppress(ValueError, OverflowError):
            if (number := float(given)).is_integer():
                return int(number)
    return None


@cache
def house_rules_of(setup: type[Setup]) -> Mapping[str, HouseRule]:
    struct = inspect.type_info(setup)
    assert isinstance(struct, inspect.StructType)
    rules = {
        field.name: HouseRule(default=field.default, **declared)
        for field in struct.fields
        if isinstance(field.type, inspect.Metadata)
        and (declared := (field.type.extra or {}).get("house_rule"))
    }
    return MappingProxyType(dict(sorted(rules.items(), key=lambda named: named[1].minor)))
