"""The facilitator's panel: one step at a time, for any game."""

import dataclasses
import time
from collections.abc import Mapping, Set

from markupsafe import Markup
from msgspec.structs import replace

from tablegames.classroom import Classroom, Pupil
from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, SeatId, require
from tablegames.engine.dice import read_dice
from tablegames.storage.moderation import HIDDEN, Writing
from tablegames.storage.saves import write_save
from tablegames.storage.seats import tidy_name
from tablegames.storage.table import Table

from .. import site
from ..boards import Scene
from ..web import Download, Show, render
from ..web.screen import Answer, Reply
from .invitation import Invitation
from .inviting import InvitingScreen
from .kept import latest_loss
from .lead_up import LeadUp
from .pace import call_to_ending, pace_of
from .pausing import has_the_room, story_so_far
from .spotlight import Spotlight
from .table_screen import TableScreen

FOR_ANY_HOLDER = ("choose", "undo", "pause", "timer", "dice", "roll", "show", "wording", "export")
"""What a player who has been handed the screen may do, besides move."""


class PanelScreen(TableScreen, InvitingScreen):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._spot = Spotlight(table)
        self._story_read_in: float | None = None
        """The pause in which the story was opened, by when it began."""

    @property
    def topics(self) -> Set[str]:
        presence = f"presence/{self.table.conditions.classroom}"
        return {*super().topics, *self.classroom_topics, presence}

    @property
    def people(self) -> Set[SeatId]:
        return {seat.id for seat in self.table.seats}.difference(self.table.bots)

    def own_class(self) -> Classroom:
        return site.classrooms().around(self.table)

    def render(self) -> str:
        table = self.table
        table.refresh()
        seat, classroom, paused = self._spot.seat, self.its_class(), table.conditions.paused
        lead_up = self._lead_up()
        seat = (self._spot.asked_for or lead_up.waiting.seats[0]) if lead_up else seat
        scene = seat and (lead_up.scene(seat) if lead_up else Scene.at(table, seat))
        return render(
            "pages/panel.html",
            table=table,
            board=self.board,
            house=self.house,
            waiting=table.waiting,
            names={seat.id: seat.name for seat in table.seats},
            seat=seat,
            holder=self._spot.holder,
            passed_round=self._spot.passed_round,
            unsent=self.board.unsent(scene) if scene else "",
            has_the_room=paused and has_the_room(table.conditions),
            reading=self._story_read_in == table.conditions.paused_at,
            story=story_so_far(table) if paused else [],
            classroom=classroom,
            invite=Invitation.to(classroom.register.code) if classroom else None,
            pupils=self._pupils(classroom) if classroom else [],
            script=self._script(),
            lead_up=lead_up.draw(self.board, seat) if lead_up and seat else "",
            next_up=lead_up.waiting if lead_up else table.waiting,
            controls=self.board.draw("seat", scene) if scene else None,
            pace=pace_of(table),
            may_end=call_to_ending(table) is not None,
            now=round(time.time(), 1),
            public=self.draw("public", AUDIENCE) if self.board.public_moves and not seat else "",
            stage=self.draw("table", AUDIENCE),
        )

    def _lead_up(self) -> LeadUp | None:
        """None while the panel acts for somebody who has no part in the next decision."""
        lead_up = LeadUp(self.table, self.people)
        return lead_up if self._spot.asked_for in (None, *lead_up.waiting.seats) else None

    def _script(self) -> Markup:
        scene, handed_over = Scene.at(self.table, FACILITATOR), self._spot.holder != FACILITATOR
        return self.board.draw("facilitator", dataclasses.replace(scene, handed_over=handed_over))

    def _pupils(self, classroom: Classroom) -> list[Pupil]:
        """Those at this table, and those who are waiting for one."""
        here = {first for first, table in classroom.tables().items() if table is self.table}
        return [pupil for pupil in classroom.register.pupils if pupil.table in {*here, ""}]

    def do_invite(self) -> None:
        self.own_class()

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        holder = self._spot.holder
        if holder != FACILITATOR:
            own_move = action in ("play", "draft") and fields.get("by") == holder
            require(
                own_move or action in FOR_ANY_HOLDER,
                "That is for the facilitator. Hide your turn first.",
            )
        return super().act(action, fields)

    def do_choose(self, seat: SeatId | None = None) -> None:
        self._spot.hand_to(seat)

    def do_play(self, at: str, by: SeatId = FACILITATOR, **fields: object) -> None:
        self.play(by, at, fields)

    def do_draft(self, at: str = "", by: SeatId = FACILITATOR, **fields: object) -> None:
        self.revise(by, fields)

    def do_to_ending(self, at: str) -> None:
        call = self.board.to_ending
        require(call, "This game has no ending to go to.")
        assert call
        self.table.play(FACILITATOR, call, at)

    def do_show(self, choice: Mapping[str, int | str]) -> None:
        self.table.show(choice)

    def do_dice(self, at: str, faces: str) -> None:
        self.table.play(CHANCE, read_dice(faces), at)

    def do_roll(self, at: str) -> None:
        self.table.refresh()
        self.table.play(CHANCE, self.table.match.roll(), at)

    def do_real_dice(self, real: bool) -> None:
        self.table.use_real_dice(real)

    def do_undo(self, at: str) -> None:
        self.table.undo(at, self._spot.holder)

    def do_redo(self, at: str) -> None:
        self.table.redo(at)

    def do_pause(self, paused: bool) -> None:
        self.table.pause(paused)

    def do_overrule(self, phone: str) -> None:
        self.table.overrule(phone)

    def do_allow_pauses(self) -> None:
        self.table.allow_pauses()

    def do_read_story(self) -> None:
        self._tell_of_secrets("The facilitator read what the players have written.")
        self._story_read_in = self.table.conditions.paused_at

    def do_leave_out(self, table: str, writing: Writing) -> None:
        games = {game.id: game for game in site.tables().run_up_to(self.table)}
        require(table in games, "Those words are no longer part of this story.")
        site.tables().reword(games[table], writing, HIDDEN)

    def do_timer(self, minutes: float) -> None:
        self.table.set_timer(minutes)

    def do_seats(self, names: Mapping[SeatId, str], bots: Mapping[SeatId, str]) -> None:
        self.table.reseat(
            tuple(
                replace(
                    seat,
                    name=tidy_name(names.get(seat.id, "")) or seat.name,
                    bot=bots.get(seat.id, upcoming.bot),
                )
                for seat, upcoming in zip(self.table.seats, self.table.seating.seats, strict=True)
            )
        )

    def do_again(self) -> Show:
        return Show(PanelScreen(site.tables().play_again(self.table)))

    def do_export(self, number: int) -> Download:
        require(0 <= number < len(self.board.exports), "There is no such download.")
        return self.board.download(self.board.exports[number], self.table)

    def do_save(self) -> Download:
        self._tell_of_secrets("The facilitator downloaded a save, which holds every secret.")
        return self._save_file()

    def do_backup(self) -> Answer:
        """The save that the browser keeps, for a server that keeps no disk."""
        return Answer({"file": self._save_file(), "loss": latest_loss()})

    def _tell_of_secrets(self, notice: str) -> None:
        if self.table.game.has_secrets and not self.table.match.over:
            self.table.tell(notice)

    def _save_file(self) -> Download:
        name = f"{self.table.game.name}-{time.strftime('%Y-%m-%d-%H%M')}.json"
        return Download(name, write_save(self.table.save()))
