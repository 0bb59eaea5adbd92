"""Boards are written once: a Jinja template over a view, shown by one small host."""

from .board import Board, Export, Scene
from .screen import Download, Go, Masthead, Screen, Show, Upload
from .templates import printable, render

__all__ = [
    "Board",
    "Download",
    "Export",
    "Go",
    "Masthead",
    "Scene",
    "Screen",
    "Show",
    "Upload",
    "printable",
    "render",
]
