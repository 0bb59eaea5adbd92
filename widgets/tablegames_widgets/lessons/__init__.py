"""Self-checking lessons. Each is a notebook, a module in `checks/` and a page in `notes/`."""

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
