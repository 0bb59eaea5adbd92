"""Every front end of tablegames. Each function here returns a widget for a notebook to show."""

from .classroom import run_class
from .pages import home, panel, projector

__all__ = ["home", "panel", "projector", "run_class"]
