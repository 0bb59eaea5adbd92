"""Two pupils on one device: adding the second, and splitting up."""

from collections.abc import Set

from tablegames.classroom import Classroom, door
from tablegames.engine import require

from ..web import Screen, limits, render
from .join_screen import MOST_NAMES_LISTED

_PAIRINGS = limits.Allowances(at_once=6, a_second=1 / 30)
"""For each device, since every one redraws the teacher's page."""


class PartnerScreen(Screen):
    def __init__(self, classroom: Classroom, pupil_id: str) -> None:
        self.classroom = classroom
        self.pupil_id = pupil_id

    @property
    def topics(self) -> Set[str]:
        return {self.classroom.topic}

    def render(self) -> str:
        register, pupil = self.classroom.register, self.classroom.pupil(self.pupil_id)
        free = door.free_names(register, pupil.device)
        return render(
            "phones/partner.html",
            register=register,
            pupil=pupil,
            partner=self.classroom.partner_of(pupil.id),
            free=free if len(free) <= MOST_NAMES_LISTED else [],
        )

    def do_pair(self, name: str = "", pupil: str = "") -> None:
        allowance = _PAIRINGS[self.classroom.pupil(self.pupil_id).device]
        require(not allowance.spent, "That is a lot of partners. Wait a minute, then try again.")
        door.pair_up(self.classroom, self.pupil_id, name, pupil)
        allowance.take()

    def do_split_up(self, leaving: str) -> None:
        if leaving in self.classroom.party_of(self.pupil_id).ids:
            self.classroom.split_up(leaving)
