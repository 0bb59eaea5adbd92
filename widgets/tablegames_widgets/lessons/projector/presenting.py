"""A lesson with no devices, which the teacher runs from the projector. Its page needs the token."""

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Literal

from markupsafe import Markup

from tablegames.engine import Value, require

from ... import site
from ...web import Screen, render
from ...web.screen import Reply
from ..plans import plan_named
from ..steps import Step
from ..taught import ALONE, ClassView, Taught
from .deck import Slide, deck

if TYPE_CHECKING:
    from ...web.host import Host

DOCUMENT = "slide"


class Place(Value):
    version: Literal[1] = 1
    slide: str = ""
    """None is the title's."""


class PresentScreen(Screen):
    """Its own actions begin `front_`. Any other is for the lab or game that is up."""

    def __init__(self, name: str, opens_at: str = "") -> None:
        self.name = name
        self._opens_at = opens_at
        self._taught: Taught | None = None
        self._live: tuple[Step, Screen] | None = None

    @property
    def taught(self) -> Taught:
        if self._taught is None:
            require(self.name, "Choose a lesson from the list of lessons first.")
            self._taught = Taught.alone(plan_named(self.name), f"projector:{self.name}")
            if self._opens_at in self._taught.plan.ids:
                self.do_front_go(self._opens_at)
        return self._taught

    @property
    def topics(self) -> Set[str]:
        if self._taught is None:
            return frozenset()
        taught = self._taught
        shown = (taught.shown_topic(step_id) for step_id in taught.plan.ids)
        live = self._live[1].topics if self._live else ()
        own = {taught.keeping.topic(DOCUMENT), taught.papers.topic(ALONE)}
        return {*taught.topics, *own, *shown, *live}

    @property
    def slide(self) -> Slide | None:
        place = self.taught.keeping.get(DOCUMENT, Place) or Place()
        return next((each for each in deck(self.taught.plan) if each.name == place.slide), None)

    def render(self) -> str:
        taught, slide = self.taught, self.slide
        slides: list[Slide | None] = [None, *deck(taught.plan)]
        at, live = slides.index(slide), self._live_screen(slide)
        view = ClassView(taught, slide.step, {}) if slide else None
        return render(
            "lessons/projector/present.html",
            name=self.name,
            taught=taught,
            slide=slide,
            back=slides[at - 1] if at else None,
            onward=slides[at + 1] if at + 1 < len(slides) else None,
            live=Markup(live.render()) if live else "",
            hands=view.hands if view else {},
            picture=view.picture() if view and view.hands else "",
            used=any(self._has_been_answered(step_id) for step_id in taught.plan.ids),
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        live = None if action.startswith("front_") else self._live_screen(self.slide)
        return live.act(action, fields) if live else super().act(action, fields)

    def do_front_go(self, slide: str) -> None:
        """It names where to, so that a second press cannot run on into an answer."""
        taught = self.taught
        with taught.keeping.transaction():
            found = next((each for each in deck(taught.plan) if each.name == slide), None)
            require(found or not slide, "That step is no longer in the lesson.")
            if found:
                taught.reveal(found.step.id, found.revealed)
            taught.keeping.put(DOCUMENT, Place(slide=slide))
            taught.set_timer(None)

    def do_front_hands(self, step: str, value: str, hands: int | Literal[""] | None = 0) -> None:
        self.taught.count_hands(step, value, hands or 0)

    def do_front_call_out(self, step: str, said: str, hands: int = 1) -> None:
        require(hands > 0, "At least one pupil must have said it.")
        with self.taught.keeping.transaction():
            value = self.taught.step(step).read(said)
            so_far = dict(self.taught.shown(step).hands).get(value, 0)
            self.taught.count_hands(step, value, so_far + hands)

    def do_front_timer(self, minutes: int) -> None:
        self.taught.set_timer(60 * minutes)

    def do_front_again(self) -> None:
        """For the next class."""
        keeping, plan = self.taught.keeping, plan_named(self.name)
        with keeping.transaction():
            keeping.clear()
            self._taught, self._live = Taught.begin(plan, keeping), None

    def _has_been_answered(self, step_id: str) -> bool:
        return bool(self.taught.shown(step_id).hands or self.taught.slot((ALONE,), step_id).words)

    def _live_screen(self, slide: Slide | None) -> Screen | None:
        """Where hands cannot answer a step, the room works it together on a pupil's screen."""
        if slide is None or slide.step.hands is not None or not slide.step.asks:
            self._live = None
        elif self._live is None or self._live[0] != slide.step:
            self._live = slide.step, slide.step.screen(self.taught.slot((ALONE,), slide.step.id))
        return self._live[1] if self._live else None


def present(lesson: str | None = None) -> "Host":
    from ...web.host import Host

    name = lesson or site.asked_for("lesson") or ""
    return Host(PresentScreen(name, opens_at=site.asked_for("step") or ""))
