"""The game's words: the commentary, and school wording."""

import tomllib
from functools import cache
from importlib.resources import files

SCHOOL_WORDS = {
    "Testes": "Tonsils",
    "Testes2": "Tonsils2",
    "Castration": "Tonsillectomy",
    "castrations": "tonsillectomies",
    "castrate": "remove the tonsils",
    "castrates": "removes the tonsils",
    "castrated": "removed the tonsils",
    "castrating": "removing the tonsils",
    "Grow a Pair": "Regrowth",
    "grows a pair": "regrows the tonsils",
    "grew a pair": "regrew the tonsils",
    "grown a pair": "regrown the tonsils",
    "growing a pair": "regrowing the tonsils",
}
"""Plain "pair" stays: tonsils come in pairs too, and so do colours."""


@cache
def topics() -> dict[str, list[str]]:
    return tomllib.loads(files(__name__).joinpath("commentary.toml").read_text(encoding="utf-8"))


def remarks(topic: str) -> tuple[str, ...]:
    return tuple(topics()[topic])
