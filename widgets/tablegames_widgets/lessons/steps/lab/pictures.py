"""What became of a lab, from the summaries that were stored. Nothing is worked out here."""

from collections.abc import Callable, Set
from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from tablegames.classroom.parties import Party
from tablegames.engine import Refusal

from ....labs import Bench, Scale, Try
from ....labs.activity import wall as walls
from ....labs.activity.desks import Desk
from ....web import Screen, render
from .benches import desks_of, logbook_of

if TYPE_CHECKING:
    from ...taught import ClassView, Slot, Taught
    from .lab import Lab

MOST_ON_THE_WALL = 40
MOST_ON_PAPER = 5


def wall(step: "Lab", view: "ClassView") -> Markup:
    def named(tile: walls.Tile) -> walls.Tile:
        met = "✓ " if _has_met(step, view.taught, tile.desk.party) else ""
        return replace(tile, name=met + view.name(tile.desk.party.ids))

    # Sorted again, or the order of the real names would give the aliases away.
    tiles = sorted(map(named, _tiles(step, view.taught)), key=lambda t: (t.name, t.desk.key))
    return render(
        "lessons/steps/lab/wall.html",
        lab=step.lab_kind,
        scale=_scale(step),
        tiles=tiles[:MOST_ON_THE_WALL],
        more=len(tiles[MOST_ON_THE_WALL:]),
    )


def paper(step: "Lab", slot: "Slot | None") -> Markup:
    """The try that met the goal, or else the one that they were left at, and the latest few."""
    lab, book = step.lab_kind, slot and logbook_of(step, slot)
    work, current = (book.work, book.current) if book else (None, None)
    if not (slot and book and work and current):
        controls = [lab.control(name).label for name in step.free]
        return render("lessons/steps/lab/blank.html", slot=slot, controls=controls)
    met = next((each for each in slot.answer.tries if each.verdict.mood == "right"), None)
    chosen = (book.get(int(met.value)) if met and met.value.isdecimal() else None) or current
    latest = book.tries(MOST_ON_PAPER)
    # What came before a new start, such as the example before their own game, does not compare.
    start = max((each.number for each in latest if not (each.parent or each.by)), default=0)
    since = (each for each in latest if each.number >= start or each.by)
    tries = {each.number: each for each in (*since, chosen) if each.summary}
    scale = _scale(step)
    return render(
        "lessons/steps/lab/paper.html",
        step=step,
        tile=walls.Tile(lab, Desk(""), "", book, work, chosen),
        met=met,
        scale=scale and scale.fitted(each.summary for each in tries.values()),
        tries=[tries[number] for number in sorted(tries)],
        found=_finding(step),
    )


class Overview(Screen):
    """Everybody's present try, for the teacher."""

    def __init__(self, step: "Lab", taught: "Taught") -> None:
        self.step = step
        self.taught = taught
        self._topics = step.topics(taught)

    @property
    def topics(self) -> Set[str]:
        return self._topics

    def render(self) -> str:
        step = self.step
        tiles = [(t, _has_met(step, self.taught, t.desk.party)) for t in _tiles(step, self.taught)]
        return render(
            "lessons/steps/lab/overview.html",
            source=self.taught.source,
            step=step,
            tiles=tiles,
            found=_finding(step),
        )


def _tiles(step: "Lab", taught: "Taught") -> list[walls.Tile]:
    desks = desks_of(step, taught)
    tiles = walls.tiles(desks, untouched=True)
    here = {pupil.id for pupil in desks.classroom.register.pupils}
    return [tile for tile in tiles if not here.isdisjoint(tile.desk.party.ids)]


def _has_met(step: "Lab", taught: "Taught", party: Party) -> bool:
    return step.has_goal and taught.slot(party.ids, step.id).answer.is_right


def _scale(step: "Lab") -> Scale | None:
    return step.scale if step.statistics else None


def _finding(step: "Lab") -> Callable[[Try], str]:
    """In the lab's own words, which keep back whatever the pupil has not been shown."""
    screen = step.lab_kind.screen(Bench(step.lab_kind, step.brief))

    def found(made: Try) -> str:
        try:
            return screen.listed(made)
        except (Refusal, LookupError):
            return ""  # It came from a class file that was edited by hand.

    return found
