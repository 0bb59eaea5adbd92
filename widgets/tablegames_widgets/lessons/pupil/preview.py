"""The teacher's rehearsal: a pupil's screen, with her notes, timings and answers beside it."""

import time
from urllib.parse import urlencode

from ...web import Screen, Show, render
from ..plans import LessonPlan
from ..steps import Step
from ..steps.prose import prose
from ..steps.question import Question
from ..taught import ALONE
from .alone import AloneScreen


class PreviewScreen(AloneScreen):
    """It has an address if it has the lesson's `name`, and otherwise a screen to go `back` to."""

    def __init__(
        self, plan: LessonPlan, step: str = "", back: Screen | None = None, name: str = ""
    ) -> None:
        super().__init__(plan, f"preview/{name or 'unnamed'}")
        self.back = back
        self.name = name
        self.start_again()
        if step in plan.ids:
            self.do_lesson_go(step)

    def render(self) -> str:
        inner, plan = self.inner, self.taught.plan
        head = render("lessons/pupil/preview_head.html", plan=plan)
        lesson = inner.draw(head, render("lessons/pupil/device_parting.html"))
        step = inner.sitting.step
        index = plan.index(step.id)
        return render(
            "lessons/pupil/preview.html",
            lesson=lesson,
            plan=plan,
            step=step,
            index=index,
            starts=sum(each.minutes for each in plan.steps[:index]),
            why=step.explanation(),
            hints=_hints(step),
            prose=prose,
            back=self.back,
            address=self.name and urlencode({"name": self.name, "step": step.id}),
        )

    def do_lesson_go(self, step: str) -> None:
        """To any step, as a pupil first meets it: with those before it seen, and none after."""
        plan = self.taught.plan
        with self.keeping.transaction():
            seen = tuple(plan.ids[: plan.index(step) + 1])
            self.taught.papers.update(ALONE, step=step, seen=seen, active=time.time())
            self.inner.ending.leave()

    def do_lesson_again(self) -> None:
        with self.keeping.transaction():
            step = self.inner.sitting.step
            self.start_again()
            self.do_lesson_go(step.id)

    def do_lesson_close(self) -> Show | None:
        return Show(self.back) if self.back else None


def _hints(step: Step) -> dict[str, str]:
    """For its likely wrong answers, of those that it can judge at once."""
    values = map(step.read, step.examples()[1]) if isinstance(step, Question) else ()
    verdicts = {step.words(value): step.judge(value) for value in values}
    return {words: each.text for words, each in verdicts.items() if each.mood == "wrong"}
