"""The pages that every game shares.

Their imports wait until they are called, so that the command line and the server load no widgets.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tablegames.engine import Match, SeatId, require
from tablegames.engine.bots import BotChoice
from tablegames.engine.match import AnyMatch

if TYPE_CHECKING:
    from ..web.host import Host


def home() -> "Host":
    """The games, and the tables to go back to."""
    from ..web.host import Host
    from .home_screen import HomeScreen

    return Host(HomeScreen())


def panel(
    game: str | AnyMatch,
    table: str | None = None,
    *,
    bots: Mapping[SeatId, BotChoice] | None = None,
) -> "Host":
    """The facilitator's panel of a match or a table, or the set-up of a new one.

    A match is then played from both sides. `bots` seats a named bot or a function at it.
    """
    from .. import site
    from ..web.host import Host
    from .panel_screen import PanelScreen
    from .setup_screen import first_screen

    if isinstance(game, Match):
        require(table is None, "Give a match or a table, and not both.")
        shared = site.tables().share(game)
        if bots is not None:
            shared.seat_bots(bots)
        return Host(PanelScreen(shared))
    require(isinstance(game, str), 'Give panel a match, or the name of a game: panel("ward").')
    require(bots is None, "To seat bots from Python, give panel a match, from new_match(...).")
    return Host(first_screen(game, table or site.asked_for("table")))


def projector(table: str | AnyMatch) -> "Host":
    """What the whole room may see of a match or a table, live."""
    from .. import site
    from ..web.host import Host
    from .projector_screen import ProjectorScreen

    if isinstance(table, Match):
        return Host(ProjectorScreen(site.tables().share(table)))
    require(isinstance(table, str), "Give projector a match, or the id of a table.")
    return Host(ProjectorScreen(site.tables().open(table)))
