"""What all of a table's phones show alike, worked out once a move."""

from weakref import WeakKeyDictionary

from markupsafe import Markup, escape

from tablegames.engine import AUDIENCE, SeatId
from tablegames.storage.table import Table

from ..boards import Board, Scene
from ..web.templates import steady


class Moment:
    """It keeps only what the audience may see."""

    def __init__(self, table: Table, board: Board) -> None:
        self.revision = table.revision
        self.waiting = waiting = table.waiting
        self.at, self.step = escape(table.at), escape(waiting.step)
        self.awaited, self.over = waiting.awaited, waiting.over
        self.scene = Scene.at(table, AUDIENCE) if board.common or board.onlooker else None
        self.common = board.draw("common", self.scene) if self.scene and board.common else Markup()
        others: int | tuple[str, ...] = len(self.awaited)
        if len(self.awaited) <= 2:
            names = {seat.id: seat.name for seat in table.seats}
            others = tuple(map(names.__getitem__, self.awaited))
        self.others_turn = steady("phones/turn.html", mine=False, step=waiting.step, others=others)

    def scene_of(self, table: Table, seat: SeatId) -> Scene:
        if not (shared := self.scene):
            return Scene.at(table, seat)
        view, draft = table.match.view(seat), table.draft(seat)
        names, showing, bots = shared.names, shared.showing, shared.bots
        return Scene(seat, view, self.waiting, names, draft, showing, bots, house=shared.house)


_LATEST: WeakKeyDictionary[Table, Moment] = WeakKeyDictionary()


def moment_at(table: Table, board: Board) -> Moment:
    moment = _LATEST.get(table)
    if moment is None or moment.revision != table.revision:
        moment = _LATEST[table] = Moment(table, board)
    return moment
