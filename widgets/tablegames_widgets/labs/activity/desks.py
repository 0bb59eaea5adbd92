"""A class at one lab: a desk for each pupil or pair, and a logbook on each desk."""

import re
import secrets
import time
from dataclasses import replace
from typing import Any

from tablegames.classroom import Classroom
from tablegames.classroom.aliases import aliases
from tablegames.classroom.parties import Party
from tablegames.classroom.register import MAX_PUPILS
from tablegames.engine import Value, require
from tablegames.storage.seats import MAX_NAME, Name, printable_name

from ..bench import Bench
from ..kind import AnyLab, Brief
from ..logbook import Logbook
from ..records import HandIn
from ..shelves import group_topic
from .carrying import carry_over

_COPY_NUMBER = re.compile(r"\s*\(\d+\)$")
"""What a browser adds to the name of a second download."""


class Desk(Value):
    key: str
    """A `Party`'s, unless it is a file's."""
    opened: float = 0
    """When its party last sat down at it, having been elsewhere."""
    file: Name = ""
    """What it goes by, if it holds files from somebody who is not on the register."""
    hidden: bool = False
    """From the projector."""

    @property
    def party(self) -> Party:
        return Party.from_key(self.key)


class Desks:
    """All is kept among the class's `work`, under `name`."""

    hands_in = True

    def __init__(self, classroom: Classroom, name: str, lab: AnyLab, brief: Brief[Any]) -> None:
        self.classroom = classroom
        self.lab = lab
        self.brief = brief
        self.key = f"{classroom.id}/{name}"
        self.topics = {f"work/{self.key}", group_topic(self.key), classroom.topic}
        """For whoever watches them all. A pupil's bench follows only its own."""
        self._store = classroom.store

    def all(self) -> dict[str, Desk]:
        """In the order in which they were first used."""
        kept = self._store.get("work", self.key, tuple[Desk, ...]) or ()
        return {desk.key: desk for desk in kept}

    def in_use(self) -> list[Desk]:
        """Each pupil's latest, even if they have been removed. Earlier ones were carried to it."""
        desks = self.all().values()
        by_age = sorted(desks, key=lambda desk: desk.opened)
        latest = {pupil: desk.key for desk in by_age for pupil in desk.party.ids}
        return [desk for desk in desks if any(latest[each] == desk.key for each in desk.party.ids)]

    def desk(self, key: str) -> Desk:
        require(key in (desks := self.all()), "That work is not in this handout.")
        return desks[key]

    def name_of(self, desk: Desk) -> str:
        return desk.file or desk.party.name(self.classroom.register.names())

    def aliases(self) -> dict[str, str]:
        return aliases(self.all(), self.key)

    def logbook(self, key: str) -> Logbook:
        return Logbook.in_store(f"{self.key}/{key}", kind="work", group=self.key)

    def bench_for(self, pupil_id: str) -> Bench[Any, Any]:
        """For their device. It has all that they or their partner have done here, with anyone."""
        with self._store.transaction():
            party = self.classroom.party_of(pupil_id)
            bench = self.bench_at(party.key, self.start_for(pupil_id))
            theirs = [desk for desk in self.all().values() if desk.party.overlaps(party)]
            latest = max(theirs, key=lambda desk: desk.opened, default=None)
            if latest is None or latest.key != party.key:
                others = {d.key: self.logbook(d.key) for d in theirs if d.key != party.key}
                carry_over(others, bench, party)
                hidden = any(desk.hidden for desk in self.in_use() if desk in theirs)
                self.keep(Desk(party.key, time.time(), hidden=hidden))
            return bench

    def start_for(self, pupil_id: str) -> Value:
        start: Value = self.lab.for_pupil(self.classroom, pupil_id, self.brief.start)
        return start

    def share_a_start(self) -> bool:
        """Not if the lab gives pupils their own, such as the game that each of them played."""
        start, pupils = self.brief.start, self.classroom.register.pupils
        return all(self.start_for(each.id) == start for each in pupils)

    def bench_at(self, key: str, start: Value) -> Bench[Any, Any]:
        brief = replace(self.brief, start=start)
        pupils = Party.from_key(key).ids
        return Bench(
            self.lab,
            brief,
            self.logbook(key),
            hands_in=self.hands_in,
            pupils=pupils,
            classroom=self.classroom,
        )

    def keep(self, desk: Desk) -> None:
        with self._store.transaction():
            self._store.put("work", self.key, tuple((self.all() | {desk.key: desk}).values()))

    def hand_in_for(self, name: str, settings: Value) -> None:
        """What came in a file. It joins the tries of the pupil or earlier file of that name."""
        name = printable_name(_COPY_NUMBER.sub("", name)[:MAX_NAME]) or "A file"
        with self._store.transaction():
            bench = self._bench_called(name)
            bench.change(settings)
            earlier = bench.work.handed_in
            given = HandIn(bench.work.current, earlier.note if earlier else "", time.time())
            bench.logbook.update(handed_in=given)

    def _bench_called(self, name: str) -> Bench[Any, Any]:
        self.classroom.refresh()
        for pupil in self.classroom.register.pupils:
            if pupil.name.casefold() == name.casefold():
                return self.bench_for(pupil.id)
        files = [desk for desk in self.all().values() if desk.file]
        desk = next((desk for desk in files if desk.file.casefold() == name.casefold()), None)
        if desk is None:
            require(len(files) < MAX_PUPILS, f"A handout can hold files of {MAX_PUPILS} pupils.")
            self.keep(desk := Desk(f"file-{secrets.token_hex(6)}", file=name))
        return self.bench_at(desk.key, self.brief.start)
