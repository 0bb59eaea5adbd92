"""The lessons that come with tablegames."""

from functools import cache
from pathlib import Path

from ..answers import as_typed
from ..lesson import Exercise, Hint
from .files import read_plan
from .plan import LessonPlan

FOLDER = Path(__file__).parents[1] / "shipped"


def shipped() -> dict[str, LessonPlan]:
    return {path.stem: _plan(path.stem) for path in sorted(FOLDER.glob("*.toml"))}


def exercise(lesson: str, step_id: str) -> Exercise:
    """A step's check, for a notebook."""

    def check(answer: object) -> str:
        step = _plan(lesson).step(step_id)
        verdict = step.judge_slowly(step.read(as_typed(answer)))
        if verdict.mood != "right":
            raise Hint(verdict.text)
        return verdict.text

    return check


@cache
def _plan(name: str) -> LessonPlan:
    return read_plan((FOLDER / f"{name}.toml").read_bytes())
