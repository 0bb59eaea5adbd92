"""What the room sees of a lab: the question, everybody, the chart, or the teacher's picks."""

from collections.abc import Set
from typing import Any

from ...web import Screen, render
from ..bench import Bench
from ..kind import Brief, Scale
from ..records import Summary
from . import paging, wall
from .desks import Desks
from .handouts import Handouts
from .showing import Showing
from .staging import Staging
from .wall import Tile


class ProjectorScreen(Screen):
    def __init__(self, handouts: Handouts) -> None:
        self.handouts = handouts
        self._staging = Staging()
        self._start: Bench[Any, Any] | None = None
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
            chosen = [tile for tile, _ in picks]
            numbers = [pick.number for pick in showing.picks]
            occasion = str((desks.key, [tile.desk.key for tile in chosen], numbers))
            stages = self._staging.stages(chosen, occasion)
            self._following |= self._staging.topics
            return render("labs/activity/projected_picks.html", picks=picks, stages=stages, **about)
        tiles = [tile for tile in tiles if not tile.desk.hidden]
        if showing.view == "wall":
            pages = paging.wall_pages(tiles)
            return render("labs/activity/projected_wall.html", pages=pages, **about)
        if showing.view == "chart" and (scale := desks.lab.scale_for(desks.brief.start)):
            return self._chart(desks, scale, tiles, about)
        joined = sum(bool(pupil.device) for pupil in desks.classroom.register.pupils)
        return render("labs/activity/projected_question.html", tiles=tiles, joined=joined, **about)

    def _chart(self, desks: Desks, scale: Scale, tiles: list[Tile], about: dict[str, Any]) -> str:
        start = self._summary_of_start(desks) if desks.share_a_start() else None
        return render(
            "labs/activity/projected_chart.html",
            pages=paging.chart_pages(tiles),
            start=start,
            scale=scale.fitted([start, *(tile.as_handed_in().shown.summary for tile in tiles)]),
            lines=paging.lines,
            most_changes=paging.MOST_CHANGES,
            **about,
        )

    def _summary_of_start(self, desks: Desks) -> Summary | None:
        brief = Brief(desks.brief.start)
        if self._start is None or self._start.brief != brief:
            self._start = Bench(desks.lab, brief)
        summary = self._start.look().now.summary
        self._following |= self._start.topics
        return summary


def _picked(showing: Showing, tiles: list[Tile]) -> list[tuple[Tile, str]]:
    """Each with its note, if the teacher chose that very one."""
    by_key, picks = {tile.desk.key: tile for tile in tiles}, []
    for pick in showing.picks if showing.view == "picks" else ():
        if tile := by_key.get(pick.desk):
            given = tile.work.handed_in
            note = given.note if given and given.at == pick.note_at else ""
            picks.append((tile.at(pick.number), note))
    return picks
