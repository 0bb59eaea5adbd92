"""Everybody's work at a glance, from what is stored. Nothing is worked out here."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from markupsafe import Markup

from tablegames.classroom.parties import Party, parties
from tablegames.engine import Refusal

from ..kind import AnyLab
from ..logbook import Logbook
from ..records import Summary, Try, Work
from .desks import Desk, Desks


@dataclass(frozen=True)
class Tile:
    """One desk, at one of its tries."""

    lab: AnyLab
    desk: Desk
    name: str
    logbook: Logbook
    work: Work
    shown: Try

    @cached_property
    def picture(self) -> Markup:
        summary = self.shown.summary
        return _picture(self.lab, bytes(self.shown.settings), summary) if summary else Markup()

    @property
    def figure(self) -> float | None:
        return self.shown.summary.figure if self.shown.summary else None

    @property
    def to_play(self) -> dict[str, object]:
        """The fields that set the class's tables up with this try's rules, if it has any."""
        with suppress(Refusal):
            if self.lab.to_game:
                players, rules = self.lab.to_game(self.lab.read(self.shown.settings))
                return {"game": self.lab.game, "players": players, "rules": dict(rules)}
        return {}

    def at(self, number: int) -> "Tile":
        """At another try, if that is still kept."""
        shown = self.logbook.get(number) or self.shown
        return Tile(self.lab, self.desk, self.name, self.logbook, self.work, shown)

    def as_handed_in(self) -> "Tile":
        return self.at(self.work.handed_in.number) if self.work.handed_in else self


def tiles(desks: Desks, *, names: bool = True, untouched: bool = False) -> list[Tile]:
    """Of the desks at which something has been done, in the order of their names or aliases."""
    desks.classroom.refresh()
    alias = {} if names else desks.aliases()
    found = []
    for desk in desks.in_use():
        with suppress(Refusal):  # One that cannot be read must not hide the others.
            book = desks.logbook(desk.key)
            work, current = book.work, book.current
            if work and current and (work.made or work.handed_in or untouched):
                # A tile would go blank for a moment at every change.
                shown = current if current.summary else book.get(current.parent or 0) or current
                name = alias.get(desk.key) or desks.name_of(desk)
                found.append(Tile(desks.lab, desk, name, book, work, shown))
    return sorted(found, key=lambda tile: tile.name.casefold())


def not_started(desks: Desks, started: list[Tile]) -> list[Party]:
    busy = {pupil for tile in started for pupil in tile.desk.party.ids}
    register = desks.classroom.register
    names = register.names()
    idle = [party for party in parties(register) if busy.isdisjoint(party.ids)]
    return sorted(idle, key=lambda party: party.name(names).casefold())


@lru_cache(maxsize=512)
def _picture(lab: AnyLab, settings: bytes, summary: Summary) -> Markup:
    try:
        return lab.picture(lab.read(settings), summary)
    except (Refusal, ArithmeticError, LookupError, TypeError, ValueError):
        return Markup()  # It came from a class file that was edited by hand.
