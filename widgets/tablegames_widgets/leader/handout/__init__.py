"""The handout: a class tweaks one rule set, and compares the results on one chart."""

from ...boards import Activity
from .files import downloads
from .pupil_screen import PupilScreen
from .teacher_screen import ProjectorScreen, TeacherScreen
from .work import NAME

ACTIVITY = Activity(
    name=NAME,
    title="Tweak the rules",
    blurb="Hand out a rule set from Save our Leader. Pupils change it, and all meet on one chart.",
    for_teacher=TeacherScreen,
    for_pupil=PupilScreen,
    for_projector=ProjectorScreen,
    downloads=downloads,
)

__all__ = ["ACTIVITY"]
