"""The lessons that come with tablegames."""

from functools import cache
from pathlib import Path

from .files import read_our_plan
from .plan import LessonPlan

FOLDER = Path(__file__).parents[1] / "shipped"


def shipped() -> dict[str, LessonPlan]:
    return {path.stem: _plan(path.stem) for path in sorted(FOLDER.glob("*.toml"))}


@cache
def _plan(name: str) -> LessonPlan:
    return read_our_plan((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
