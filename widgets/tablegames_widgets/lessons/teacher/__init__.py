"""The teacher's page for a lesson: the grid, the pace, marking and the mark book."""

from .mark_book import downloads as downloads
from .screen import TeacherScreen as TeacherScreen
