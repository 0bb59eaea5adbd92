"""A lesson on paper: the pupils' worksheet, and the teacher's notes, which hold the answers."""

from itertools import accumulate

from markupsafe import Markup

from ...web import render
from ..plans import LessonPlan
from ..steps import Step
from ..steps.prose import prose


def worksheet(name: str, plan: LessonPlan) -> Markup:
    return render("lessons/printouts/worksheet.html", name=name, plan=plan, sides=sides(plan))


def notes(name: str, plan: LessonPlan, notebook: Markup | None = None) -> Markup:
    """`notebook` is what there is to say of the lesson's notebook, if it has one."""
    return render(
        "lessons/printouts/notes.html",
        name=name,
        plan=plan,
        prose=prose,
        slips=_slips,
        starts=list(accumulate((step.minutes for step in plan.steps), initial=0)),
        revealed_at={step.reveals: plan.index(step.id) + 1 for step in reversed(plan.steps)},
        notebook=notebook,
    )


def sides(plan: LessonPlan) -> list[list[Step]]:
    """Once a prediction is settled the lesson may speak of it, so what follows is overleaf."""
    settled_later = {step.reveals for step in plan.steps}
    every: list[list[Step]] = [[]]
    for step in plan.steps:
        predictions = [each for each in every[-1] if each.is_prediction and each.has_answer]
        if any(each.id == step.reveals or each.id not in settled_later for each in predictions):
            every.append([])
        every[-1].append(step)
    return every


def _slips(step: Step) -> list[tuple[str, str]]:
    """Likely wrong answers with their hints, which with no devices she gives herself."""
    values = [] if step.hands is None else map(step.read, step.examples()[1])
    judged = ((step.words(value), step.judge(value)) for value in values)
    return [(words, verdict.text) for words, verdict in judged if verdict.mood == "wrong"]
