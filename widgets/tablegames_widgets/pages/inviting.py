"""What a teacher's screen can do about the way into its class."""

from tablegames.classroom import Classroom, door

from .. import site
from ..web.screen import TeachersScreen
from . import invitation


class InvitingScreen(TeachersScreen):
    def own_class(self) -> Classroom:
        raise NotImplementedError

    def do_origin(self, origin: str) -> None:
        invitation.note_origin(origin)

    def do_address(self, address: str) -> None:
        invitation.choose_address(address)

    def do_adapter(self, host: str) -> None:
        invitation.pick_adapter(host)

    def do_project(self, showing: str) -> None:
        self.own_class().change(showing=showing)

    def do_lock(self, locked: bool) -> None:
        self.own_class().change(locked=locked)

    def do_new_code(self) -> None:
        site.classrooms().change_code(self.own_class())

    def do_free(self, pupil: str) -> None:
        self.own_class().hand_to(pupil, "")

    def do_let_in(self, numbers: list[int], as_pair: bool = True) -> None:
        for number in numbers:
            door.answer(self.own_class(), number, let_in=True, as_pair=as_pair)

    def do_turn_away(self, numbers: list[int]) -> None:
        for number in numbers:
            door.answer(self.own_class(), number, let_in=False)
