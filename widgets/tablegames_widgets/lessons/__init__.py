"""Paced lessons, in the folders below. The names here are for a lesson notebook's own checks."""

from .answers import read_choice, read_number, read_text
from .feedback import Feedback
from .lesson import Exercise, Hint, Lesson, Prediction, hint_unless

__all__ = [
    "Exercise",
    "Feedback",
    "Hint",
    "Lesson",
    "Prediction",
    "hint_unless",
    "read_choice",
    "read_number",
    "read_text",
]
