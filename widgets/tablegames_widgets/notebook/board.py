"""A match as the projector would show it: the audience's view, and so no secret."""

from markupsafe import Markup

from tablegames.engine import AUDIENCE
from tablegames.engine.match import AnyMatch
from tablegames.storage.seats import unnamed
from tablegames.storage.shared_table import SharedTable

from ..boards import Scene
from ..registry import BOARDS
from ..web import render


def board_of(match: AnyMatch) -> Markup:
    table, board, waiting = match.keeper, BOARDS.get(match.game.name), match.waiting
    seats = table.seats if isinstance(table, SharedTable) else unnamed(match.setup.seats)
    scene = Scene.of(match, AUDIENCE, {seat.id: seat.name for seat in seats})
    dealing = waiting.chance and not waiting.dice  # No board is written for that moment.
    return render(
        "notebook/board.html",
        game=match.game,
        scene=scene,
        stage=board.draw("table", scene) if board and not dealing else None,
    )
