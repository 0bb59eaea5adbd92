"""The lessons that come with tablegames."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from .plan import LessonPlan

FOLDER = Path(__file__).parents[1] / "shipped"


def shipped() -> dict[str, LessonPlan]:
    return {path.stem: _plan(path.stem) for path in sorted(FOLDER.glob("*.toml"))}


@cache
def _plan(name: str) -> LessonPlan:
    """Only a test looks for mistakes in ours: that tries every lab, and would load numba."""
    fields = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    del fields["format"], fields["version"]
    fields["steps"] = fields.pop("step")
    return msgspec.convert(fields, LessonPlan)
