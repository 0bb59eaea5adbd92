"""The game's words: prompts for a stuck table, and how each ending is put."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from ..state import Fate, Outcome


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


MILDER_PROMPTS: dict[str, str] = _read("school")["prompts"]
SCHOOL_WORDS: dict[str, str] = _read("school")["terms"] | MILDER_PROMPTS


def sample_case() -> bytes:
    """A whole case, written out, as a save."""
    return files(__name__).joinpath("sample.json").read_bytes()


@cache
def prompts(topic: str) -> tuple[str, ...]:
    """The prompts on a topic in `prompts.toml`: "causes", or "symptoms.ordinary_patient"."""
    group, _, part = topic.partition(".")
    found = _read("prompts")[group]
    return tuple(found[part] if part else found)


def fate_in_words(fate: Fate, *, gentle: bool) -> dict[str, str]:
    """A fate's `title` and `meaning`. W21: gentle endings are the same table, in other words."""
    endings = _read("endings")
    return {**endings["fates"][fate], **(endings["gentle"].get(fate, {}) if gentle else {})}


def outcome_in_words(outcome: Outcome) -> dict[str, str]:
    """An outcome's `title`, `short` title and `meaning`, and the `twist` that the patient adds."""
    return dict(_read("endings")["outcomes"][outcome])
