"""Every front end of tablegames. Each name here makes a widget for a notebook to show."""

from typing import TYPE_CHECKING

from .classroom import run_class
from .pages import home, panel, projector

if TYPE_CHECKING:
    from .leader.lab import Lab

__all__ = ["Lab", "home", "panel", "projector", "run_class"]


def __getattr__(name: str) -> object:
    """The server imports this package too, and needs no widget library."""
    if name != "Lab":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .leader.lab import Lab

    return Lab
