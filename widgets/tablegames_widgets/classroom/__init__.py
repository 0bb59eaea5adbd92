"""The teacher's page for a whole class, and the class's projector."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..web.host import Host


def run_class(class_id: str | None = None) -> "Host":
    """One class, from its roster to its summary, or the list of classes."""
    from .. import site
    from ..web.host import Host
    from .class_screen import first_screen

    return Host(first_screen(class_id or site.asked_for("id"), site.asked_for("lesson")))
