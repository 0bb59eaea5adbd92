"""A code, then a name."""

from collections.abc import Set

from tablegames.engine import Refusal, require

from .. import site
from ..web import Screen, limits, render

MOST_NAMES_LISTED = 60
"""Past this, typing a name is quicker than finding it, and claims it just the same."""


class JoinScreen(Screen):
    def __init__(self, device: str, address: str) -> None:
        self.device = device
        self.address = address
        self.code = ""
        """Set once it has proved right, until this phone has joined."""
        self._notice = ""
        self._topics: set[str] = set()

    @property
    def topics(self) -> Set[str]:
        return self._topics

    def arrive_with(self, code: str) -> None:
        """Try a scanned code. A phone that has a seat keeps it, unless this is another class's."""
        if not code:
            return
        member = site.classrooms().find(self.device)
        try:
            self.do_code(code)
        except Refusal as refusal:
            self._notice = "" if member else str(refusal)
        if member and member[0].register.code == self.code:
            self.code = ""

    def render(self) -> str:
        classroom = site.classrooms().with_code(self.code) if self.code else None
        self._topics = {classroom.topic} if classroom else set()
        if classroom is None or classroom.register.locked:
            if self.code:
                self.code, self._notice = "", "That class is locked, or its code has changed."
            return render("phones/code.html", notice=self._notice)
        free = [(pupil.id, pupil.name) for pupil in classroom.register.pupils if not pupil.device]
        if len(free) > MOST_NAMES_LISTED:
            free = []
        free.sort(key=lambda pupil: pupil[1].casefold())
        return render("phones/name.html", class_name=classroom.register.name, free=free)

    def do_code(self, code: str) -> None:
        self._notice = ""
        allowances = (
            limits.WRONG_CODES_A_DEVICE[self.device],
            limits.WRONG_CODES_AN_ADDRESS[self.address],
        )
        require(
            not any(allowance.spent for allowance in allowances),
            "Too many wrong codes. Wait a minute, then try again.",
        )
        classroom = site.classrooms().with_code(code)
        if classroom is None:
            for allowance in allowances:
                allowance.take()
            raise Refusal("No class has that code. Check it against the board.")
        require(not classroom.register.locked, "This class is locked. Ask your teacher.")
        self.code = classroom.register.code

    def do_join(self, name: str = "", pupil: str = "") -> None:
        require(self.code, "Enter the code first.")
        site.classrooms().join(self.code, self.device, name, pupil)
        self.code = ""

    def do_back(self) -> None:
        self.code = ""
