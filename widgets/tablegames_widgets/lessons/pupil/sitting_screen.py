"""What is around a step, wherever its answers are kept."""

import hashlib
from collections.abc import Mapping, Set

from markupsafe import Markup

from ...web import Download, Screen, render
from ...web.late_words import merged
from ...web.screen import Reply
from ..steps.question import MAX_WORDS
from ..taught import Sitting
from .ending import Ending
from .hand_in import pupil_pages

OWN_ACTION = "lesson_"
"""How the actions of the screens around a step begin. Any other is the step's."""


class SittingScreen(Screen):
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.taught = sitting.taught
        self.ending = Ending(sitting)

    @property
    def topics(self) -> Set[str]:
        return {*self.sitting.topics, *self.ending.topics}

    def render(self) -> str:
        return self.draw()

    def draw(self, head: str = "", parting: str = "") -> Markup:
        """`parting` is what the ending offers."""
        pace, over = self.taught.pace, self.ending.is_shown
        return render(
            "lessons/pupil/sitting.html",
            head=head,
            parting=parting,
            pace=pace,
            plan=self.taught.plan,
            step_html="" if pace.paused or over else self.sitting.render(),
            sitting=self.sitting,
            ending=self.ending if over else None,
            can_finish=self.ending.is_next,
            outbox=self._outbox,
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if action.startswith(OWN_ACTION):
            return super().act(action, fields)
        return self.sitting.act(action, fields)

    def do_lesson_go(self, step: str) -> None:
        with self.taught.keeping.transaction():
            if step == self.sitting.next:
                self._send_writing()
            self.sitting.go(step)
            self.ending.leave()

    def do_lesson_finish(self) -> None:
        with self.taught.keeping.transaction():
            self.ending.reach()
            self._send_writing()

    def do_lesson_read(self) -> None:
        self.sitting.read_comments()

    def do_lesson_page(self) -> Download:
        return pupil_pages(self.taught, self.sitting.pupils, for_pupil=True)

    def do_lesson_keep(self, outbox: str, step: str, value: str, over: list[str]) -> None:
        """From `saved.js`, which sends it again until it is not refused.

        `over` is what the device may have left in that box before.
        """
        if outbox != self._outbox or step not in (each.id for each in self.taught.steps):
            return
        with self.taught.keeping.transaction():
            slot = self.taught.slot(self.sitting.pupils, step)
            if step in slot.seen:
                if slot.step.marked_by_hand:
                    value = merged(slot.draft, value, over, MAX_WORDS)
                self.sitting.act("type", {"step": step, "value": value})

    def _send_writing(self) -> None:
        """Whoever writes and then goes on has answered, whether or not they pressed Send."""
        slot = self.sitting.slot
        if slot.unsent and not slot.closed:
            self.sitting.act("send", {"value": slot.draft})

    @property
    def _outbox(self) -> str:
        """Whose words the browser is holding. A digest, since a class's id opens its projector."""
        whose = f"{self.taught.keeping.root}{self.sitting.pupils[0]}"
        return hashlib.sha256(whose.encode()).hexdigest()[:16]
