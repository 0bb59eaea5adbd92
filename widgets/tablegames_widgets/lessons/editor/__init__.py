"""The list of lessons, and the editor of a teacher's own."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...web.host import Host


def lessons() -> "Host":
    """The list of lessons, or whichever part of it the page's address names."""
    from ... import site
    from ...web.host import Host
    from .page import first_screen

    return Host(first_screen(site.asked_for))
