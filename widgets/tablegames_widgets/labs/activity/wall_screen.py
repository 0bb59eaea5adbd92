"""The teacher sees everybody's work on one handout, and chooses what to project."""

import time
from collections.abc import Set
from pathlib import PurePath

from msgspec.structs import replace

from tablegames.engine import Refusal
from tablegames.storage.seats import Name

from ...web import Download, Screen, Upload, render
from . import paging, results, wall
from .finishing import Finisher
from .handouts import Handouts
from .showing import Pick, Showing, View


class WallScreen(Screen):
    def __init__(self, handouts: Handouts, number: int) -> None:
        self.handouts = handouts
        self.classroom = handouts.classroom
        self._finisher = Finisher()
        self.do_open_handout(number)

    @property
    def topics(self) -> Set[str]:
        own = {self.handouts.topic("showing"), f"presence/{self.classroom.id}"}
        return own | self.desks.topics | self._finisher.topics

    def render(self) -> str:
        tiles, showing = wall.tiles(self.desks), self._showing()
        connected = self.classroom.connected()
        self._finisher.look(tiles, connected)
        public = [tile for tile in tiles if not tile.desk.hidden]
        pages = paging.chart_pages if showing.view == "chart" else paging.wall_pages
        return render(
            "labs/activity/wall.html",
            register=self.classroom.register,
            handouts=self.handouts,
            number=self.number,
            lab=self.desks.lab,
            brief=self.desks.brief,
            tiles=tiles,
            idle=wall.not_started(self.desks, tiles),
            connected=connected,
            opened=next((tile for tile in tiles if tile.desk.key == self.opened), None),
            listed=self.listed,
            showing=showing,
            live=showing == self.handouts.showing and self.classroom.register.showing == "activity",
            pages=len(pages(public)) if showing.view in ("wall", "chart") else 1,
            aliases={} if showing.names else self.desks.aliases(),
            now=round(time.time(), 1),
        )

    def do_open_handout(self, number: int) -> None:
        self.desks, self.number = self.handouts.desks(number), number
        self.do_open_tries()

    def do_put_on_devices(self) -> None:
        self.handouts.put_on_devices(self.number)

    def do_prepare(self) -> None:
        self.handouts.prepare(self.desks.lab.name)

    def do_open_tries(self, desk: str = "", listed: int = 20) -> None:
        self.opened, self.listed = desk, listed

    def do_view(self, view: View, page: int = 0) -> None:
        self._show(replace(self._showing(), view=view, page=page))

    def do_names(self, names: bool) -> None:
        self.handouts.show(replace(self.handouts.showing, names=names))

    def do_put_up(
        self, desk: str, number: int = 0, beside: bool = False, note_at: float | None = None
    ) -> None:
        showing, pick = self._showing(), Pick(self.desks.desk(desk).key, number, note_at)
        self._show(showing.beside(pick) if beside else showing.only(pick))

    def do_take_down(self, desk: str) -> None:
        self._show(self._showing().without(desk))

    def do_hide(self, desk: str, hidden: bool) -> None:
        with self.classroom.store.transaction():
            self.desks.keep(replace(self.desks.desk(desk), hidden=hidden))
            self.handouts.show(self.handouts.showing.without(desk))

    def do_add_file(self, file: Upload, whose: Name = "") -> None:
        lab = self.desks.lab
        if lab.from_file is None:
            raise Refusal("This lab has no files.")
        settings = lab.from_file(self.desks.brief.start, file)
        self.desks.hand_in_for(whose.strip() or PurePath(file.name).stem, settings)

    def do_start_file(self) -> Download:
        file = results.start_file(self.desks, self.number)
        if file is None:
            raise Refusal("This lab has no files.")
        return file

    def do_results(self) -> Download:
        return results.spreadsheet(self.handouts)

    def _showing(self) -> Showing:
        """As it is, or as it would be were the projector turned to this handout."""
        showing = self.handouts.showing
        return (
            showing if showing.handout == self.number else Showing(self.number, names=showing.names)
        )

    def _show(self, showing: Showing) -> None:
        with self.classroom.store.transaction():
            self.handouts.show(showing)
            self.classroom.change(showing="activity")
