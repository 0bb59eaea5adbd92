"""A seat's view and its legal moves. The seat is this screen's, whatever a message says."""

import hashlib
import hmac
import secrets
from collections.abc import Set

from markupsafe import Markup

from tablegames.engine import AUDIENCE, CHANCE, SeatId, Waiting, require
from tablegames.engine.dice import read_dice
from tablegames.storage.table import Table

from .. import site
from ..web.stencils import stencil
from ..web.templates import render, steady
from .lead_up import LeadUp
from .moment import Moment, moment_at
from .table_screen import TableScreen

_MARK_KEY = secrets.token_bytes()
"""Never stored, so that nothing in the store says whose phone paused."""
_HOLES = ("scope", "seat", "at", "step", "head", "turn", "timer", "body")


class SeatScreen(TableScreen):
    in_lesson = False
    """A lesson has the page's address, and says when the players may start again."""

    def __init__(self, table: Table, seat: SeatId) -> None:
        super().__init__(table)
        self.seat = seat
        self._watching = False
        self._house = self.house  # Not worked out again at every move.
        self.rules_url = self._house.rules_url()
        # The table's id is its watch link, which is the teacher's to give out.
        self._scope = Markup(hashlib.sha256(f"{table.id}/{self.seat}".encode()).hexdigest()[:12])
        self._parts = (f"{table.game.name}/phone.html", f"{table.game.name}/seat.html")

    @property
    def class_paused(self) -> bool:
        return False

    @property
    def device(self) -> str:
        return ""

    def head(self) -> Markup:
        return Markup()

    def render(self) -> str:
        table, conditions = self.table, self.table.conditions
        moment = moment_at(table, self.board)
        waiting, mine = moment.waiting, self.seat in moment.awaited
        frame = stencil(
            ("phones/seat.html",),
            _HOLES,
            game=table.game.name,
            house=self._house,
            in_lesson=self.in_lesson,
            again=self.board.again if moment.over and not self.in_lesson else None,
            paused=conditions.paused,
            class_paused=self.class_paused,
            notice=conditions.notice,
            opened=conditions.opened.get(self.seat),
            mine=mine,
            dice=waiting.dice,
            rolls_for=self._rolls_for(waiting),
            watching=self._watching,
            may_undo=table.may_undo(self.seat),
        )
        turn = steady("phones/turn.html", mine=True, step=waiting.step) if mine else None
        timed = conditions.timer_ends is not None
        return frame.fill(
            scope=self._scope,
            seat=self.seat,
            at=moment.at,
            step=moment.step,
            head=self.head(),
            turn=turn or moment.others_turn,
            timer=render("phones/timer.html", conditions=conditions) if timed else "",
            body="" if conditions.paused else self._body(moment),
        )

    def _rolls_for(self, waiting: Waiting) -> str | None:
        """If this phone may roll: the name of the bot whose dice they are, or else no name."""
        if not waiting.chance:
            return None
        if waiting.roller in ("", self.seat):
            return ""
        return next((s.name for s in self.table.seats if s.id == waiting.roller and s.bot), None)

    def _check_roller(self) -> None:
        self.table.refresh()
        waiting = self.table.match.waiting
        theirs = waiting.chance and self._rolls_for(waiting) is None
        require(not theirs, "It is another player's roll. They or the teacher can type it in.")

    def _body(self, moment: Moment) -> Markup:
        if self._watching:
            return self.draw("table", AUDIENCE)
        onlooker = self.board.onlooker
        context = onlooker and moment.scene and onlooker(moment.scene, self.seat)
        if context and not self.table.draft(self.seat):
            return Markup(stencil(self._parts, ("common",), **context).fill(common=moment.common))
        scene = moment.scene_of(self.table, self.seat)
        if self.seat in moment.awaited and (lead_up := LeadUp(self.table, self.people)):
            return render(
                "phones/led_up.html",
                seat=self.seat,
                above=self.board.draw_all(("phone",), scene, moment.common)[0],
                lead_up=lead_up.draw(self.board, self.seat),
                controls=self.board.draw("seat", lead_up.scene(self.seat)),
            )
        return Markup("".join(self.board.draw_all(("phone", "seat"), scene, moment.common)))

    @property
    def people(self) -> Set[SeatId]:
        return {self.seat}

    @property
    def drafts_shown(self) -> tuple[SeatId, ...]:
        return (self.seat,)

    @property
    def _mark(self) -> str:
        """This phone's, at this table. Signing out and in again does not change it."""
        whose = f"{self.table.id}/{self.device}"
        return hmac.new(_MARK_KEY, whose.encode(), "sha256").hexdigest()[:16]

    def do_play(self, at: str, by: str = "", **fields: object) -> None:
        self.play(self.seat, at, fields)

    def do_draft(self, at: str = "", by: str = "", **fields: object) -> None:
        self.revise(self.seat, fields)

    def do_undo(self, at: str) -> None:
        require(not self.table.conditions.paused, "The table is paused.")
        self.table.undo(at, self.seat)

    def do_dice(self, at: str, faces: str) -> None:
        require(self.table.conditions.real_dice, "This table rolls its dice on screen.")
        self._check_roller()
        self.table.play(CHANCE, read_dice(faces), at)

    def do_roll(self, at: str) -> None:
        self._check_roller()
        self.table.play(CHANCE, self.table.match.roll(), at)

    def do_watch(self, watching: bool) -> None:
        self._watching = watching

    def do_pause(self, paused: bool) -> None:
        """Anyone may pause, and nobody is told who did. Only they or the teacher may carry on."""
        if paused:
            self.table.pause(True, by=self._mark)
            return
        require(not self.class_paused, "Your teacher has paused the class.")
        mine = self.table.conditions.pauses.by == self._mark
        require(mine, "Whoever paused, or the teacher, says when to carry on.")
        self.table.pause(False)

    def do_again(self) -> None:
        require(not self.in_lesson, "That cannot be done from this page.")
        require(not self.table.conditions.paused, "The table is paused.")
        site.tables().play_again(self.table)
