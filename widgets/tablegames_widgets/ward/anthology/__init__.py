"""Pupils write up their parts, and the teacher prints them with each table's story."""

from ...boards import Activity
from .anthology import NAME, Anthology
from .book import downloads
from .pupil import PupilScreen, your_part
from .teacher import ProjectorScreen, TeacherScreen

ACTIVITY = Activity(
    name=NAME,
    title="Write up the case",
    blurb="After Diagnostic Ward, pupils tell their own side of it, and you print an anthology.",
    for_teacher=TeacherScreen,
    for_pupil=PupilScreen,
    for_projector=ProjectorScreen,
    downloads=downloads,
    afterwards="Write-ups and anthology",
)

__all__ = ["ACTIVITY", "Anthology", "your_part"]
