"""Boards are written once: a Jinja template over a view, shown by one small host."""

from ..web.screen import Download, Go, Masthead, Screen, Show, Upload
from ..web.templates import printable, render
from .activity import Activity
from .board import Board, Export, Fields, Link, Paper, Scene
from .outcome import Outcome, Part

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
