"""The lessons that a class has been taught, and which of them is on its devices."""

from typing import Literal

from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import Value, require

from ..plans import LessonPlan
from .keeping import Keeping
from .taught import Taught

NAME = "lesson"
MAX_LESSONS = 200


class Index(Value):
    """Lessons are numbered from 1."""

    version: Literal[1] = 1
    count: int = 0
    on_devices: int = 0


class ClassLessons:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._keeping = Keeping("work", f"{classroom.id}/{NAME}/", classroom.store)
        self._opened: dict[int, Taught] = {}
        self.topic = self._keeping.topic("index")

    @property
    def index(self) -> Index:
        return self._keeping.get("index", Index) or Index()

    @property
    def current(self) -> Taught | None:
        """The same object for as long as it is the same lesson."""
        taught = self._numbered(self.index.on_devices)
        return taught if taught.is_sound else None

    def all(self) -> dict[int, Taught]:
        numbers = range(1, min(self.index.count, MAX_LESSONS) + 1)
        return {n: self._numbered(n) for n in numbers if self._numbered(n).is_sound}

    def start(self, plan: LessonPlan) -> Taught:
        with self._keeping.transaction():
            number = max(self.index.count, 0) + 1
            while self._keeping.names(f"{number}/"):  # The index may have been damaged.
                number += 1
            require(number <= MAX_LESSONS, f"A class can have at most {MAX_LESSONS} lessons.")
            Taught.begin(plan, self._numbered(number).keeping, self.classroom)
            self._keeping.put("index", Index(count=number))
            return self.carry_on(number)

    def carry_on(self, number: int) -> Taught:
        """Put it on the class's devices, with everybody where they were."""
        with self._keeping.transaction():
            require(number in self.all(), "There is no such lesson.")
            self._keeping.put("index", replace(self.index, on_devices=number))
            self.classroom.change(activity=NAME, showing="activity")
            return self._numbered(number)

    def _numbered(self, number: int) -> Taught:
        if number not in self._opened:
            keeping = Keeping("work", self._keeping.key(f"{number}/"), self.classroom.store)
            self._opened[number] = Taught(keeping, self.classroom)
        return self._opened[number]
