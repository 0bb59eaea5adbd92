"""Boards are written once: a Jinja template over a view, shown by one small host."""

from .activity import Activity
from .board import Board, Export, Fields, Link, Paper, Scene
from .outcome import Outcome, Part
from .screen import Download, Go, Masthead, Screen, Show, Upload
from .templates import printable, render

__all__ = [
    "Activity",
    "Board",
    "Download",
    "Export",
    "Fields",
    "Go",
    "Link",
    "Masthead",
    "Outcome",
    "Paper",
    "Part",
    "Scene",
    "Screen",
    "Show",
    "Upload",
    "printable",
    "render",
]
