"""A class writes a setting from its phones. Nobody else sees a line until the teacher approves."""

from tablegames.classroom import Classroom

from ....boards import Activity
from ....web import Download
from ..shelf import as_download
from .screens import ProjectorScreen, PupilScreen, TeacherScreen
from .writing import NAME, Writing


def _downloads(classroom: Classroom) -> list[Download]:
    writing = Writing(classroom)
    return [as_download(writing.setting())] if writing.approved() else []


ACTIVITY = Activity(
    name=NAME,
    title="Write a Ward setting",
    blurb="Pupils invent patients, symptoms and cures. You approve each line. Then they play it.",
    for_teacher=TeacherScreen,
    for_pupil=PupilScreen,
    for_projector=ProjectorScreen,
    downloads=_downloads,
)
