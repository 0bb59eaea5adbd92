"""Our own settings. Each is a file like any that a teacher downloads."""

from functools import cache
from importlib.resources import files

from ..files import read_setting
from ..setting import Setting

USUAL = "fairy-tales"
"""For a case that names none, as every case did before there were others."""
SHIPPED = (USUAL, "myths", "starship", "human-body")


@cache
def shipped(name: str = USUAL) -> Setting:
    return read_setting(files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8"))
