"""A code, then a name."""

from collections.abc import Set

from tablegames.classroom import door
from tablegames.engine import Refusal, require

from .. import site
from ..web import Screen, limits, render

MOST_NAMES_LISTED = 60
"""Past this, typing a name is quicker than finding it, and claims it just the same."""

_SIGN_INS = limits.Allowances(at_once=6, a_second=1 / 30)
"""For each phone in each class, since every one redraws the teacher's page."""


class JoinScreen(Screen):
    def __init__(self, device: str, address: str) -> None:
        self.device = device
        self.address = address
        self.code = ""
        """Set once it has proved right, until this phone has joined."""
        self.switching = False
        """Whether a phone that is in a class has asked to enter another's code."""
        self.pairing = False
        """Whether to ask about a partner, once this phone is in."""
        self._waited = False
        self._notice = ""
        self._topics: set[str] = set()

    @property
    def topics(self) -> Set[str]:
        return self._topics

    def arrive_with(self, code: str) -> None:
        """Try a scanned code. A phone that has a seat keeps it, unless this is another class's."""
        if not code:
            return
        try:
            self.do_code(code)
        except Refusal as refusal:
            self._notice = "" if site.classrooms().find(self.device) else str(refusal)

    def let_in(self) -> None:
        self._waited = False

    def put_out(self) -> None:
        self._notice = "This phone is no longer in its class. If that is wrong, tell your teacher."

    def render(self) -> str:
        classrooms = site.classrooms()
        classroom = classrooms.with_code(self.code) if self.code else None
        self._topics = {classroom.topic if classroom else f"asking/{self.device}"}
        if classroom and door.is_open(classroom.register, self.device):
            free = door.free_names(classroom.register, self.device)
            listed = free if len(free) <= MOST_NAMES_LISTED else []
            return render(
                "phones/name.html", register=classroom.register, free=listed, pairing=self.pairing
            )
        if self.code:
            self.code, self._notice = "", "That class is locked, or its code has changed."
        if asked := classrooms.asked(self.device):
            self._waited = True
            return render("phones/asking.html", register=asked[0].register, request=asked[1])
        if self._waited:
            self._waited, self._notice = False, "Your teacher did not let this phone in."
        return render("phones/code.html", notice=self._notice, member=classrooms.find(self.device))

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
        classrooms = site.classrooms()
        classroom = classrooms.with_code(code)
        if classroom is None:
            for allowance in allowances:
                allowance.take()
            raise Refusal("No class has that code. Check it against the board.")
        already = classrooms.find(self.device) or classrooms.asked(self.device)
        if already and already[0].id == classroom.id:
            self.do_back()
            return
        require(door.is_open(classroom.register, self.device), door.LOCKED)
        self.code = classroom.register.code

    def do_join(self, name: str = "", pupil: str = "") -> None:
        require(self.code, "Enter the code first.")
        allowance = _SIGN_INS[f"{self.code}/{self.device}"]
        require(not allowance.spent, "That is a lot of signing in. Wait a minute, then try again.")
        site.classrooms().join(self.code, self.device, name, pupil)
        allowance.take()
        self.do_back()

    def do_withdraw(self) -> None:
        """Stop waiting for the teacher, and pick a name again."""
        if asked := site.classrooms().asked(self.device):
            site.classrooms().leave(self.device)
            self.code, self._waited = asked[0].register.code, False

    def do_back(self) -> None:
        self.code, self.switching = "", False
