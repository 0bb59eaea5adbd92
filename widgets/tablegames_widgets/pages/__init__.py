"""The pages that every game shares.

Their imports wait until they are called, so that the command line and the server load no widgets.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..web.host import Host


def home() -> "Host":
    """The games, and the tables to go back to."""
    from ..web.host import Host
    from .home_screen import HomeScreen

    return Host(HomeScreen())


def panel(game: str, table: str | None = None) -> "Host":
    """The facilitator's panel of a table, or the set-up of a new one."""
    from .. import site
    from ..web.host import Host
    from .setup_screen import first_screen

    return Host(first_screen(game, table or site.asked_for("table")))


def projector(table: str) -> "Host":
    """What the whole room may see of a table, live."""
    from .. import site
    from ..web.host import Host
    from .projector_screen import ProjectorScreen

    return Host(ProjectorScreen(site.tables().open(table)))
