"""One of the bots' games, a move at a time, on the game's own board."""

from dataclasses import replace

from markupsafe import Markup

from tablegames.engine import AUDIENCE, Match, seat_ids
from tablegames.engine.match import AnyMatch

from ..boards import Board, Scene
from .work import Recording, Showing


class Replay:
    def __init__(self, board: Board, showing: Showing, recording: Recording) -> None:
        self.board = board
        self.showing = showing
        game, side = board.game, showing.side
        self.match: AnyMatch = Match(game, game.set_up(seat_ids(side.players), side.rules), seed=0)
        self.stops: list[int] = []
        """Where in the log a board can be drawn, which is never in the middle of a deal."""
        for entry in recording.log:
            waiting = self.match.waiting
            if waiting.dice or not waiting.chance:
                self.stops.append(self.match.position)
            self.match.enter(entry.seat, entry.move, automatic=entry.automatic)
        self.stops.append(self.match.position)

    @property
    def last(self) -> int:
        return len(self.stops) - 1

    def draw(self, step: int) -> Markup:
        self.match.position = self.stops[step]
        names = {seat: f"Bot {n}" for n, seat in enumerate(self.match.setup.seats, 1)}
        scene = replace(Scene.of(self.match, AUDIENCE, names), bots=names.keys())
        return self.board.draw("table", scene)
