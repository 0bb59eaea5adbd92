"""Each lesson's checks. A lesson's file can name those that a module lists in its `CHECKS`."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from tablegames.engine import Refusal
from tablegames.sheets.text_files import quoted

from ..lesson import Exercise, Lesson

MODULES = frozenset(module.name for module in iter_modules(__path__))


def named(name: str) -> Exercise:
    """Such as `stimulation.even_fight`."""
    module, _, check = name.partition(".")
    listed: dict[str, Exercise] = {}
    if module in MODULES:
        listed = getattr(import_module(f"{__name__}.{module}"), "CHECKS", {})
    if check not in listed:
        raise Refusal(f"tablegames has no check called {quoted(name)}")
    return listed[check]


def open_lesson(name: str) -> tuple[Lesson, Callable[[str], None]]:
    """`lesson, lab = open_lesson("auction")`: a notebook's checks, and what shows a step's lab."""
    module = str(name).replace("-", "_")
    checks = import_module(f"{__name__}.{module}") if module in MODULES else None
    if checks is None or not hasattr(checks, "lesson"):
        raise Refusal(f"tablegames has no lesson notebook called {quoted(str(name))}.")
    return checks.lesson, checks.lab
