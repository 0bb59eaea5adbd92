"""What the room sees of a lab: the question, everybody, the chart, or the teacher's picks."""

from collections.abc import Set
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from tablegames.engine import Refusal, Value

from ...web import Screen, render
from ..bench import Bench, Results
from ..kind import AnyLab, Brief
from . import paging, wall
from .desks import Desks
from .handouts import Handouts
from .showing import Showing
from .wall import Tile


class ProjectorScreen(Screen):
    def __init__(self, handouts: Handouts) -> None:
        self.handouts = handouts
        self._bench: Bench[Any, Any] | None = None
        """In memory, so that nothing done here reaches a pupil's work."""
        self._following: set[str] = set()

    @property
    def topics(self) -> Set[str]:
        return {self.handouts.topic("showing"), *self._following}

    def render(self) -> str:
        showing, self._following = self.handouts.showing, set()
        if not showing.handout:
            return ""
        desks = self.handouts.desks(showing.handout)
        self._following |= desks.topics
        tiles = wall.tiles(desks, names=showing.names)
        about = {"lab": desks.lab, "brief": desks.brief, "showing": showing}
        if picks := _picked(showing, tiles):
            tile = picks[0][0]
            stage = self._stage(tile) if len(picks) == 1 else None
            return render("labs/activity/projected_picks.html", picks=picks, stage=stage, **about)
        tiles = [tile for tile in tiles if not tile.desk.hidden]
        if showing.view == "wall":
            pages = paging.wall_pages(tiles)
            return render("labs/activity/projected_wall.html", pages=pages, **about)
        if showing.view == "chart" and desks.lab.scale:
            return self._chart(desks, tiles, about)
        joined = sum(bool(pupil.device) for pupil in desks.classroom.register.pupils)
        return render("labs/activity/projected_question.html", tiles=tiles, joined=joined, **about)

    def _chart(self, desks: Desks, tiles: list[Tile], about: dict[str, Any]) -> str:
        results = self._look(desks.lab, desks.brief.start) if desks.share_a_start() else None
        return render(
            "labs/activity/projected_chart.html",
            pages=paging.chart_pages(tiles),
            start=results.now.summary if results else None,
            lines=paging.lines,
            most_changes=paging.MOST_CHANGES,
            **about,
        )

    def _stage(self, tile: Tile) -> Markup | None:
        lab = tile.lab
        results = self._look(lab, lab.read(tile.shown.settings)) if lab.stage else None
        if lab.stage and results and results.shown:
            return lab.stage(results.shown.settings, results.shown.result)
        return None

    def _look(self, lab: AnyLab, settings: Value) -> Results[Any, Any] | None:
        if self._bench is None or self._bench.kind is not lab:
            self._bench = Bench(lab, Brief(settings))
        with suppress(Refusal):  # The lab no longer admits them.
            self._bench.change(settings, gesture="projecting")
            results = self._bench.look()
            self._following |= self._bench.topics
            return results
        return None


def _picked(showing: Showing, tiles: list[Tile]) -> list[tuple[Tile, str]]:
    """Each with its note, if the teacher chose that very one."""
    by_key, picks = {tile.desk.key: tile for tile in tiles}, []
    for pick in showing.picks if showing.view == "picks" else ():
        if tile := by_key.get(pick.desk):
            given = tile.work.handed_in
            note = given.note if given and given.at == pick.note_at else ""
            picks.append((tile.at(pick.number), note))
    return picks
