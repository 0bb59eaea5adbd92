"""Whose bench a slot has, and where it starts."""

import zlib
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from tablegames.classroom import Classroom
from tablegames.engine import Value
from tablegames.engine.cards import Card
from tablegames.storage.table import Table

from ....labs import Bench, Logbook
from ....labs.activity.desks import Desks
from ..card import MakeCard
from ..game import Game

if TYPE_CHECKING:
    from ...taught import Slot, Taught
    from .lab import Lab


class StepDesks(Desks):
    hands_in = False

    def __init__(self, step: "Lab", taught: "Taught", classroom: Classroom) -> None:
        name = taught.keeping.key(_place(step)).removeprefix(f"{classroom.id}/")
        super().__init__(classroom, name, step.lab_kind, step.brief)
        self._step, self._taught = step, taught

    def start_for(self, pupil_id: str) -> Value:
        slot = self._taught.slot(self.classroom.party_of(pupil_id).ids, self._step.id)
        return _own_start(self._step, slot)


def desks_of(step: "Lab", taught: "Taught") -> StepDesks:
    assert taught.classroom
    return StepDesks(step, taught, taught.classroom)


def logbook_of(step: "Lab", slot: "Slot") -> Logbook | None:
    """If they have opened the lab. It writes nothing."""
    if slot.taught.classroom is None:
        book = _lone_logbook(step, slot.taught)
        return book if book.work else None
    desks = desks_of(step, slot.taught)
    theirs = [desk for desk in desks.all().values() if set(desk.party.ids) & set(slot.pupils)]
    return desks.logbook(max(theirs, key=lambda desk: desk.opened).key) if theirs else None


def bench_of(step: "Lab", slot: "Slot") -> Bench[Any, Any]:
    if slot.watching:
        return _copy_of_bench(step, slot)
    if slot.taught.classroom:
        return desks_of(step, slot.taught).bench_for(slot.pupils[0])
    brief = replace(step.brief, start=_own_start(step, slot))
    return Bench(step.lab_kind, brief, _lone_logbook(step, slot.taught))


def _copy_of_bench(step: "Lab", slot: "Slot") -> Bench[Any, Any]:
    """At their present try, in memory."""
    lab, book = step.lab_kind, logbook_of(step, slot)
    current = book and book.current
    start = lab.read(current.settings) if current else _own_start(step, slot)
    return Bench(lab, replace(step.brief, start=start), pupils=slot.pupils)


def _place(step: "Lab") -> str:
    """With the lab's name, since an edit can give the step another."""
    return f"labs/{step.id}/{step.lab}"


def _lone_logbook(step: "Lab", taught: "Taught") -> Logbook:
    return Logbook.in_store(taught.keeping.key(_place(step)), kind=taught.keeping.kind)


def _own_start(step: "Lab", slot: "Slot") -> Value:
    start = _on_own_game(step, slot, step.brief.start)
    if step.own_card:
        start = _with_own_card(step, slot, start)
    if step.own_luck:
        whose = f"{slot.taught.began} {min(slot.pupils)}"
        start = msgspec.structs.replace(start, seed=zlib.crc32(whose.encode()) % 9999 + 1)
    return start


def _earlier_slots(slot: "Slot") -> list["Slot"]:
    """The nearest first."""
    ids = slot.taught.plan.ids
    before = ids[: ids.index(slot.step_id)] if slot.step_id in ids else ids
    return [slot.taught.slot(slot.pupils, each) for each in reversed(before)]


def unfinished_game(step: "Lab", slot: "Slot") -> Table | None:
    """Theirs, which the lab will start from once it is over."""
    game = _earlier_game(step, slot)
    place = game and game.place_of(slot)
    return place.table if place and not place.table.match.over else None


def _earlier_game(step: "Lab", slot: "Slot") -> Game | None:
    lab = step.lab_kind
    earlier = (each.step for each in _earlier_slots(slot) if lab.from_game)
    return next((s for s in earlier if isinstance(s, Game) and s.game == lab.game), None)


def _on_own_game(step: "Lab", slot: "Slot", start: Value) -> Value:
    """This lesson's game, if it has one, and not one from last week."""
    lab, classroom = step.lab_kind, slot.taught.classroom
    own: Value = start
    if lab.from_game and (game := _earlier_game(step, slot)):
        place = game.place_of(slot)
        if place and place.table.match.over:
            own = lab.from_game(start, place.table, place.seat)
        return own
    if classroom and slot.pupils[0] in {pupil.id for pupil in classroom.register.pupils}:
        own = lab.for_pupil(classroom, slot.pupils[0], start)
    return own


def _with_own_card(step: "Lab", slot: "Slot", start: Value) -> Value:
    take, own = step.lab_kind.from_card, own_card(step, slot)
    return take(start, own.card) if take and own else start


class OwnCard(NamedTuple):
    card: Card
    step: MakeCard
    slot: "Slot"


def own_card(step: "Lab", slot: "Slot") -> OwnCard | None:
    """The latest that they made of a sort that this lab takes, and where they made it."""
    take, start = step.lab_kind.from_card, step.brief.start
    for earlier in _earlier_slots(slot) if step.own_card else ():
        if isinstance(making := earlier.step, MakeCard):
            card = making.card_of(earlier)
            if take and card and take(start, card) != start:
                return OwnCard(card, making, earlier)
    return None
