"""The labs that a class has been handed, and which of them the room is looking at."""

from collections.abc import Mapping, Set
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import Refusal, Value, Words, require

from ..kind import AnyLab, Brief
from .desks import Desks
from .showing import Showing

NAME = "handout"
MAX_HANDOUTS = 200


class Handout(Value):
    lab: str
    title: Words
    question: Words
    start: msgspec.Raw
    free: frozenset[str] | None
    """None frees every control."""


class Index(Value):
    """Handouts are numbered from 1. Its version is that of all that is kept beside it."""

    version: Literal[2] = 2
    count: int = 0
    on_devices: int = 0


class Preparing(Value):
    """The handout that the teacher is making: a lab, and which of its briefs she began with."""

    lab: str
    brief: int = 0


class Handouts:
    def __init__(self, classroom: Classroom, labs: Mapping[str, AnyLab]) -> None:
        self.classroom = classroom
        self.labs = labs
        self.store = classroom.store
        self.root = f"{classroom.id}/{NAME}/"

    def topic(self, name: Literal["index", "preparing", "showing"]) -> str:
        return f"work/{self.root}{name}"

    @property
    def index(self) -> Index:
        return self.store.get("work", f"{self.root}index", Index) or Index()

    @property
    def preparing(self) -> Preparing | None:
        return self.store.get("work", f"{self.root}preparing", Preparing)

    @property
    def showing(self) -> Showing:
        kept = self.store.get("work", f"{self.root}showing", Showing)
        return kept or Showing(self.index.on_devices)

    def lab(self, name: str) -> AnyLab:
        require(name in self.labs, "There is no such lab.")
        return self.labs[name]

    def all(self) -> dict[int, Handout]:
        numbers = range(1, min(self.index.count, MAX_HANDOUTS) + 1)
        return {number: handout for number in numbers if (handout := self._get(number))}

    def desks(self, number: int) -> Desks:
        handout = self._get(number)
        if handout is None:
            raise Refusal("There is no such handout.")
        lab = self.lab(handout.lab)
        brief = Brief(lab.read(handout.start), handout.title, handout.question, handout.free)
        return Desks(self.classroom, f"{NAME}/{number}/desks", lab, brief)

    def start(self, lab: str) -> None:
        """Take over the class's devices, and begin on a handout for them."""
        with self.store.transaction():
            self.prepare(lab)
            self.classroom.change(activity=NAME, showing="activity")

    def prepare(self, lab: str, brief: int = 0) -> None:
        require(brief in range(len(self.lab(lab).briefs())), "There is no such start.")
        self.store.put("work", f"{self.root}preparing", Preparing(lab, brief))

    def stop_preparing(self) -> None:
        self.store.delete("work", f"{self.root}preparing")

    def hand_out(self, lab: AnyLab, brief: Brief[Any]) -> int:
        free = _unless_all(lab, brief.free)
        question = " ".join(brief.question.split())
        handout = Handout(lab.name, brief.title, question, lab.write(brief.start), free)
        with self.store.transaction():
            number = self.index.count + 1
            require(number <= MAX_HANDOUTS, f"A class can have at most {MAX_HANDOUTS} handouts.")
            self.store.put("work", f"{self.root}{number}/handout", handout)
            self.store.put("work", f"{self.root}index", Index(count=number, on_devices=number))
            self.show(Showing(number, names=self.showing.names))
            self.stop_preparing()
        return number

    def put_on_devices(self, number: int) -> None:
        with self.store.transaction():
            self.desks(number)
            self.store.put("work", f"{self.root}index", replace(self.index, on_devices=number))
            self.show(Showing(number, names=self.showing.names))

    def show(self, showing: Showing) -> None:
        self.store.put("work", f"{self.root}showing", showing)

    def _get(self, number: int) -> Handout | None:
        return self.store.get("work", f"{self.root}{number}/handout", Handout)


def _unless_all(lab: AnyLab, free: Set[str] | None) -> frozenset[str] | None:
    every = {control.name for control in lab.controls}
    return None if free is None or every <= free else frozenset(free)
