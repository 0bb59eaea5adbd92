"""Screens, and how they reach a browser. Nothing here knows what a board is."""

from .screen import Download, Go, Masthead, Screen, Show, Upload
from .templates import printable, render

__all__ = ["Download", "Go", "Masthead", "Screen", "Show", "Upload", "printable", "render"]
