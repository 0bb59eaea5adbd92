"""The six colours of cell, and whose they are (L2)."""

from typing import Literal

Colour = Literal["black", "green", "yellow", "red", "white", "blue"]

VIRUS: tuple[Colour, ...] = ("black", "green", "yellow")
ANTIBODIES: tuple[Colour, ...] = ("red", "white", "blue")
COLOURS = VIRUS + ANTIBODIES
