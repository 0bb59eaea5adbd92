"""What a lab's finished result must show."""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any

from tablegames.engine import Refusal, Value
from tablegames.sheets.text_files import quoted

from ....labs import Scale
from ....labs.kind import AnyLab
from ... import checks
from ...lesson import Hint
from ..fields import Amount, Sentences

LUCK = frozenset({"seed", "runs", "games"})
"""The controls with which a goal could be met by rolling again."""
FEWEST_RUNS = 200


class Goal(Value, omit_defaults=True):
    """A range for the lab's figure."""

    low: Amount | None = None
    high: Amount | None = None
    too_low: Sentences = ""
    too_high: Sentences = ""

    def words(self, scale: Scale) -> str:
        low, high = (None if end is None else scale.words(end) for end in (self.low, self.high))
        if low and high:
            return f"{scale.label}: from {low} to {high}"
        return f"{scale.label}: {f'at least {low}' if low else f'at most {high}'}"

    def check(self, scale: Scale, figure: float | None) -> str:
        """A figure that is printed as an end of the range is within it."""
        if figure is None:
            raise Hint(f"This try gives no figure for “{scale.label}”.")
        printed = scale.words(figure)
        seen = f"{scale.label}: {printed}."
        if self.low is not None and figure < self.low and printed != scale.words(self.low):
            usual = f"That is too low: aim for {scale.words(self.low)} or more."
            raise Hint(f"{seen} {self.too_low or usual}")
        if self.high is not None and figure > self.high and printed != scale.words(self.high):
            usual = f"That is too high: aim for {scale.words(self.high)} or less."
            raise Hint(f"{seen} {self.too_high or usual}")
        return seen


def goal_named(name: str, lab: AnyLab) -> Callable[[Any, Any], str]:
    """One of a checks module's `GOALS`, whose first annotation says which lab it is for."""
    module, _, goal = name.partition(".")
    listed: dict[str, Callable[[Any, Any], str]] = {}
    if module in checks.MODULES:
        listed = getattr(import_module(f"{checks.__name__}.{module}"), "GOALS", {})
    if goal in listed:
        takes = next(iter(inspect.signature(listed[goal]).parameters.values())).annotation
        if takes in (lab.settings, lab.settings.__name__):
            return listed[goal]
    raise Refusal(f"tablegames has no check called {quoted(name)} for this lab")
