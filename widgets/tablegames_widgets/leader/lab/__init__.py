"""The living lab: watch cells meet in one organ, change the rules, and run it again."""

from importlib import import_module
from typing import TYPE_CHECKING

from .settings import Settings

if TYPE_CHECKING:
    from .lab import Lab
    from .result import Result

__all__ = ["Lab", "Result", "Settings"]


def __getattr__(name: str) -> object:
    """The board imports this package, and its pages need neither anywidget nor NumPy."""
    if name not in ("Lab", "Result"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{name.lower()}", __name__), name)
