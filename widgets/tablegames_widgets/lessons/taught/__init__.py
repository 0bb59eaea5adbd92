"""A lesson being taught: its pace, and everybody's answers."""

from .class_lessons import ClassLessons as ClassLessons
from .class_view import ClassView as ClassView
from .grid import Grid as Grid
from .grid import needing_help as needing_help
from .keeping import Keeping as Keeping
from .sitting import Sitting as Sitting
from .slot import Slot as Slot
from .taught import ALONE as ALONE
from .taught import Taught as Taught
