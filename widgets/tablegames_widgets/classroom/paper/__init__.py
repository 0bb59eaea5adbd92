"""The paper fallback: a game's `Board.papers`, with a class's names on them."""

from dataclasses import replace

from tablegames.classroom import Classroom
from tablegames.engine import AUDIENCE, require
from tablegames.storage.table import Table

from ...boards import Scene
from ...registry import BOARDS
from ...web import Download

__all__ = ["printout"]


def printout(classroom: Classroom | None, game: str, number: int) -> Download:
    """`BOARDS[game].papers[number]` for each table that plays the game, or else a blank copy."""
    require(game in BOARDS, f"There is no game called “{game[:40]}”.")
    scenes = (
        {
            classroom.register.number_of(first): _scene(classroom, first, table)
            for first, table in classroom.tables().items()
            if table.game.name == game
        }
        if classroom
        else {}
    )
    return BOARDS[game].printout(number, scenes)


def _scene(classroom: Classroom, first: str, table: Table) -> Scene:
    """Paper has room for all of a team's names, and an empty seat gets a line to write on."""
    here = [pupil for pupil in classroom.register.pupils if pupil.table == first]
    names = {s.id: ", ".join(p.name for p in here if p.seat == s.id) for s in table.seats}
    return replace(Scene.at(table, AUDIENCE), names=names)
