"""The facilitator's panel: one step at a time, for any game."""

import time
import zlib
from collections.abc import Mapping

from msgspec.structs import replace

from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, Call, SeatId, require
from tablegames.engine.dice import read_dice
from tablegames.engine.saves import write_save
from tablegames.engine.seats import tidy_name
from tablegames.engine.table import Table

from .. import site
from ..boards import Download, Scene, Show, render
from ..boards.screen import Answer, TeachersScreen
from .table_screen import TableScreen


class PanelScreen(TableScreen, TeachersScreen):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._chosen: tuple[SeatId, str] | None = None

    def render(self) -> str:
        table = self.table
        table.refresh()
        waiting, seat = table.match.waiting, self._seat_shown()
        return render(
            "pages/panel.html",
            table=table,
            board=self.board,
            waiting=waiting,
            names={seat.id: seat.name for seat in table.seats},
            seat=seat,
            script=self.draw("facilitator", FACILITATOR),
            controls=self.draw("seat", seat) if seat else None,
            stage=self.draw("table", AUDIENCE),
        )

    def _seat_shown(self) -> SeatId | None:
        """The seat whose controls are up: the one asked for, or else the first whose go it is."""
        waiting = self.table.match.waiting
        if self._chosen and self._chosen[1] == self.table.at:
            return self._chosen[0]
        return waiting.seats[0] if waiting.seats else None

    def do_choose(self, seat: SeatId) -> None:
        require(seat in self.table.match.setup.seats, "There is no such seat at this table.")
        self._chosen = (seat, self.table.at)

    def do_play(self, at: str, by: SeatId = FACILITATOR, **fields: object) -> None:
        move = self.table.game.read_move(fields)
        self.table.play(FACILITATOR if isinstance(move, Call) else by, move, at)

    def do_draft(self, by: SeatId, at: str = "", **fields: object) -> None:
        self.table.keep_draft(by, self.table.draft(by) | fields)

    def do_dice(self, at: str, faces: str) -> None:
        self.table.play(CHANCE, read_dice(faces), at)

    def do_roll(self, at: str) -> None:
        self.table.refresh()
        self.table.play(CHANCE, self.table.match.roll(), at)

    def do_real_dice(self, real: bool) -> None:
        self.table.use_real_dice(real)

    def do_undo(self, at: str) -> None:
        self.table.undo(at)

    def do_redo(self, at: str) -> None:
        self.table.redo(at)

    def do_pause(self, paused: bool) -> None:
        self.table.pause(paused)

    def do_timer(self, minutes: float) -> None:
        self.table.set_timer(minutes)

    def do_seats(self, names: Mapping[SeatId, str], bots: Mapping[SeatId, str]) -> None:
        self.table.reseat(
            tuple(
                replace(
                    seat,
                    name=tidy_name(names.get(seat.id, "")) or seat.name,
                    bot=bots.get(seat.id, seat.bot),
                )
                for seat in self.table.seats
            )
        )

    def do_again(self) -> Show:
        require(self.table.match.over, "This game is not over yet.")
        return Show(PanelScreen(site.tables().play_again(self.table)))

    def do_export(self, number: int) -> Download:
        require(0 <= number < len(self.board.exports), "There is no such download.")
        return self.board.exports[number].make(Scene.at(self.table, AUDIENCE))

    def do_save(self) -> Download:
        name = f"{self.table.game.name}-{time.strftime('%Y-%m-%d-%H%M')}.json"
        return Download(name, write_save(self.table.save()))

    def do_backup(self) -> Answer:
        """The save that the browser keeps, for a server that keeps no disk."""
        return Answer(zlib.compress(write_save(self.table.save())))
