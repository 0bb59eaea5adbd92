"""What a playtest counts in a case."""

from tablegames.engine import Measure

from .state import Case, Fate


def _fate(fate: Fate, title: str) -> Measure[Case]:
    return Measure(fate, title, lambda case: case.fate == fate, share=True)


def _dice_in_a_scene(case: Case) -> float:
    return sum(len(act.taken) for act in case.acts) / len(case.acts)


def _overturned(case: Case) -> int:
    return sum(len(act.diagnoses) - 1 for act in case.acts)


def _happy_issues(case: Case) -> float:
    return sum(end.outcome in ("fine", "complicated") for end in case.endings) / len(case.endings)


def _left_out(case: Case) -> float:
    took = {die.player for act in case.acts for die in act.taken}
    return 1 - len(took) / len(case.setup.seats)


MEASURES: tuple[Measure[Case], ...] = (
    Measure("happy_issues", "Personal issues that end well", _happy_issues, share=True),
    Measure("left_out", "Players who never take a die", _left_out, share=True),
    Measure("scene_dice", "Dice in a scene", _dice_in_a_scene),
    Measure("overturned", "Diagnoses overturned", _overturned),
)

ENDINGS: tuple[Measure[Case], ...] = (
    _fate("recovery", "A full recovery"),
    _fate("death", "The patient dies"),
    _fate("manageable", "No cure, but manageable"),
    _fate("terminal", "No cure, and terminal"),
)
