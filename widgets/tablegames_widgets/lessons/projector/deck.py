"""A lesson as slides, in the order in which a clicker goes through them."""

from dataclasses import dataclass

from ..plans import LessonPlan
from ..steps import Step


@dataclass(frozen=True)
class Slide:
    step: Step
    revealed: bool = False

    @property
    def name(self) -> str:
        return f"{self.step.id}/answer" if self.revealed else self.step.id


def deck(plan: LessonPlan) -> list[Slide]:
    """An answer follows its question, unless a later step reveals it: it then comes before that."""
    waiting = {step.reveals for step in plan.steps}
    slides: dict[str, Slide] = {}
    for step in plan.steps:
        before = [Slide(plan.step(step.reveals), revealed=True)] if step.reveals else []
        after = [Slide(step, revealed=True)] if step.has_answer and step.id not in waiting else []
        for slide in (*before, Slide(step), *after):
            slides.setdefault(slide.name, slide)
    return list(slides.values())
