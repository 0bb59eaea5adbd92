"""The whole lab, on a pupil's or a pair's device."""

from collections.abc import Mapping, Set
from typing import Any

from tablegames.engine import Refusal

from ...web import Screen, render
from ...web.screen import Reply
from ..screen import LabScreen
from .handouts import Handouts

NOT_YET = "Your teacher is getting a lab ready. It will appear here."


class PupilScreen(Screen):
    def __init__(self, handouts: Handouts, pupil_id: str) -> None:
        self.handouts = handouts
        self.pupil_id = pupil_id
        self._number = 0
        self._lab: LabScreen[Any, Any] | None = None

    @property
    def topics(self) -> Set[str]:
        own = self._lab.topics if self._lab else {self.handouts.topic("preparing")}
        return {self.handouts.topic("index"), *own}

    def render(self) -> str:
        name = self.handouts.classroom.called(self.pupil_id)
        try:
            lab, notice = self._current().render(), ""
        except Refusal as refusal:
            lab, notice = "", str(refusal)
        return render(
            "labs/activity/pupil.html", name=name, number=self._number, lab=lab, notice=notice
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        return self._current().act(action, fields)

    def _current(self) -> LabScreen[Any, Any]:
        number = self.handouts.index.on_devices
        if not number:
            if preparing := self.handouts.preparing:  # While nobody is waiting for a picture.
                self.handouts.lab(preparing.lab).load()
            raise Refusal(NOT_YET)
        if self._lab is None or number != self._number:
            self._lab, self._number = None, number
            desks = self.handouts.desks(number)
            self._lab = desks.lab.screen(desks.bench_for(self.pupil_id))
        return self._lab
