"""The game's words that belong to no setting, and its sample case."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def words_in(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


MILDER_PROMPTS: dict[str, str] = words_in("school")["prompts"]
SCHOOL_WORDS: dict[str, str] = words_in("school")["terms"] | MILDER_PROMPTS


def sample_case() -> bytes:
    """A whole case, written out, as a save."""
    return files(__name__).joinpath("sample.json").read_bytes()
