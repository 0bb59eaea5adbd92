"""All the classes in one store, and the way in by a code."""

import re
import secrets
from contextlib import suppress
from weakref import WeakValueDictionary

from tablegames.engine import Refusal
from tablegames.storage.seats import tidy_name
from tablegames.storage.store import Unreadable
from tablegames.storage.table import Table
from tablegames.storage.tables import Tables

from . import door
from .classroom import Classroom
from .register import Pupil, Register, Request

# With no vowels a code spells nothing, and none of these looks like another on a dim projector.
CODE_LETTERS = "BCDFGHJKLMNPRSTWXZ"
CODE_LENGTH = 6


class Classrooms:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.store = tables.store
        self._open: WeakValueDictionary[str, Classroom] = WeakValueDictionary()

    def start(self, name: str) -> Classroom:
        class_id = secrets.token_hex(8)
        with self.store.transaction():
            register = Register(tidy_name(name) or "My class", self._new_code(class_id))
            self.store.put("class", class_id, register)
            self.store.touch("classes")
        return self.open(class_id)

    def around(self, table: Table) -> Classroom:
        """The table's class. A table with none becomes a class of its own, so phones can join."""
        with self.store.transaction():
            table.refresh()
            if table.conditions.classroom:
                return self.open(table.conditions.classroom)
            classroom = self.start(table.game.title)
            classroom.lay([table])
            named = [s for s in table.seats if not (s.bot or re.fullmatch(r"Player \d+", s.name))]
            pupils = classroom.enrol(seat.name for seat in named)
            classroom.seat({p.id: (table.id, s.id) for p, s in zip(pupils, named, strict=True)})
            return classroom

    def open(self, class_id: str) -> Classroom:
        classroom = self._open.get(class_id)
        if classroom is None:
            classroom = self._open[class_id] = Classroom(self.tables, class_id)
        classroom.refresh()
        return classroom

    def all(self) -> list[Classroom]:
        """The one changed last comes first."""
        classrooms = []
        for class_id in self.store.keys("class"):
            with suppress(Unreadable):  # It must not hide the others.
                classrooms.append(self.open(class_id))
        return classrooms

    def with_code(self, typed: str) -> Classroom | None:
        class_id = self.store.get("code", re.sub(r"[\W_]", "", typed).upper(), str)
        return self.open(class_id) if class_id else None

    def change_code(self, classroom: Classroom) -> None:
        """Those who have joined stay in."""
        with self.store.transaction():
            classroom.refresh()
            old = classroom.register.code
            classroom.change(code=self._new_code(classroom.id))
            self.store.delete("code", old)

    def find(self, device: str) -> tuple[Classroom, Pupil] | None:
        """Whose phone this is."""
        found = self.store.get("device", device, tuple[str, str])
        if found is None:
            return None
        try:
            classroom = self.open(found[0])
        except Unreadable:  # The phone must be free to join the class when it is restored.
            return None
        return classroom, classroom.pupil(found[1])

    def asked(self, device: str) -> tuple[Classroom, Request] | None:
        """Where this phone is waiting for the teacher. Its topic is `asking/<device>`."""
        class_id = self.store.get("asking", device, str)
        if class_id is None:
            return None
        try:
            classroom = self.open(class_id)
        except Unreadable:
            return None
        return classroom, next(r for r in classroom.register.asking if r.device == device)

    def is_latest(self, classroom: Classroom) -> bool:
        """Whether no other class has been started, joined or changed since this one was."""
        return self.store.keys("class")[:1] == [classroom.id]

    def join(self, code: str, device: str, name: str = "", pupil_id: str = "") -> None:
        """Claim a name on the register, by its id or by typing it, or else add a new one.

        If that needs the teacher's consent, the phone waits for it: see `asked`.
        """
        with self.store.transaction():
            classroom = self.with_code(code)
            if classroom is None:
                raise Refusal("That code no longer works. Look at the board for the new one.")
            self.leave(device)
            door.knock(classroom, device, name, pupil_id)

    def leave(self, device: str) -> None:
        """Sign out, or stop waiting to be let in."""
        with self.store.transaction():
            if found := self.find(device):
                door.sign_out(*found)
            if asked := self.asked(device):
                door.answer(asked[0], asked[1].number, let_in=False)

    def delete(self, classroom: Classroom) -> None:
        """The class, its tables, and every name and word in them."""
        with self.store.transaction():
            classroom.refresh()
            for table_id in self.tables.of_class(classroom.id):
                self.tables.delete(table_id)
            for pupil in classroom.register.pupils:
                self.store.delete("device", pupil.device)
            for request in classroom.register.asking:
                self.store.delete("asking", request.device)
            for key in self.store.keys("work", f"{classroom.id}/"):
                self.store.delete("work", key)
            self.store.delete("code", classroom.register.code)
            self.store.delete("presence", classroom.id)
            self.store.delete("class", classroom.id)
            self.store.touch("classes")
        self.store.scrub()

    def _new_code(self, class_id: str) -> str:
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if self.store.get("code", code, str) is None:
                self.store.put("code", code, class_id)
                return code
