"""An answer about a Ward case. It is marked as any other, and joins the class's anthology."""

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING

from ....ward import BOARD
from ....ward.anthology import ACTIVITY, Anthology, your_part
from ....web import Screen, render
from ....web.screen import Reply
from ..game import Game
from ..game.tables import Place
from ..question import QuestionScreen

if TYPE_CHECKING:
    from ...taught import Slot


class WriteUpScreen(QuestionScreen):
    def __init__(self, slot: "Slot") -> None:
        super().__init__(slot)
        self._place: Place | None = None
        classroom = slot.taught.classroom
        self._anthology = Anthology(classroom) if classroom else None

    @property
    def topics(self) -> Set[str]:
        return {self._place.table.topic} if self._place else frozenset()

    def render(self) -> str:
        place = self._find_place()
        part = your_part(place.table, place.seat) if place else ""
        shown = {"part": part, "form": super().render(), "in_class": self._anthology is not None}
        return render("lessons/steps/write/write_up.html", **shown)

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        slot, anthology, place = self.slot, self._anthology, self._find_place()
        before = slot.draft
        reply = super().act(action, fields)
        if anthology and slot.draft != before:
            case = anthology.case_at(place.table) if place else None
            anthology.follow(slot.pupils, case, slot.draft, before)
        return reply

    def _find_place(self) -> Place | None:
        """At the latest case that the lesson gave them before this step."""
        slot, places = self.slot, []
        for step in slot.taught.plan.steps:
            if step.id == slot.step_id:
                break
            if isinstance(step, Game) and step.game == BOARD.game.name:
                places.append(step.place_of(slot))
        self._place = next(filter(None, reversed(places)), None)
        return self._place


class AnthologyControls(Screen):
    def render(self) -> str:
        return render("lessons/steps/write/anthology.html", activity=ACTIVITY)
