"""A class: its pupils, its tables, and the code by which phones join it."""

from .classroom import Classroom
from .classrooms import Classrooms
from .register import Pupil, Register
from .roster import read_roster

__all__ = ["Classroom", "Classrooms", "Pupil", "Register", "read_roster"]
