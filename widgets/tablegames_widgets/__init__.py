"""Every front end of tablegames. Each function here returns a widget for a notebook to show."""

from .classroom import classroom
from .pages import home, panel, projector

__all__ = ["classroom", "home", "panel", "projector"]
