"""A short lesson about two dice."""

from pathlib import Path

from tablegames_widgets.lessons.plans import read_plan
from tablegames_widgets.lessons.taught import ClassLessons

FILE = Path(__file__).parents[1] / "formats" / "lesson-1.toml"
PLAN = read_plan(FILE.read_bytes())


def teach(classroom, plan=PLAN):
    return ClassLessons(classroom).start(plan)
