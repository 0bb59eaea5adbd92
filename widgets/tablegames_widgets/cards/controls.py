"""The controls that edit a card."""

from functools import cache

from tablegames.engine import Value
from tablegames.engine.cards import Card

from ..boards.controls import Control, titled_controls


@cache
def controls_of(value: type[Value]) -> tuple[Control, ...]:
    """The titled fields that one control can show, other than those that every card has."""
    controls = filter(None, titled_controls(value).values())
    return tuple(control for control in controls if control.name not in Card.__struct_fields__)
