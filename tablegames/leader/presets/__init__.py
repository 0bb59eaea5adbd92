"""Rule sets to start from, each with a question to explore. All are our own (L13)."""

import tomllib
from importlib.resources import files

from tablegames.engine import Value

from ..cells import Colour
from ..rule_language import Rules


class Preset(Value):
    """`text` is the commented rule file. `cells` and `stimulation` are a good place to begin.

    `seed` is the luck of the run in the dish, and `extra` the colour of its twin's extra cell.
    """

    name: str
    title: str
    question: str
    cells: dict[Colour, int]
    stimulation: int
    text: str
    rules: Rules
    seed: int = 1
    extra: Colour = "black"
    twins: bool = False
    """Whether the lab opens on the twins."""


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _load() -> tuple[Preset, ...]:
    presets = []
    for name, details in tomllib.loads(_read("presets.toml")).items():
        text = _read(f"{name}.txt")
        presets.append(Preset(name=name, text=text, rules=Rules.parse(text), **details))
    return tuple(presets)


PRESETS = _load()
"""The first is the default."""
