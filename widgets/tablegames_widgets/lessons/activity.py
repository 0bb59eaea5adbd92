"""A paced lesson, as something for a whole class to do."""

from ..boards import Activity
from .projector import ProjectorScreen
from .pupil import PupilScreen
from .taught.class_lessons import NAME, ClassLessons
from .teacher import TeacherScreen, downloads

ACTIVITY = Activity(
    name=NAME,
    title="A lesson",
    blurb="Pupils go through short screens, and you see and pace them all.",
    for_teacher=lambda classroom: TeacherScreen(ClassLessons(classroom)),
    for_pupil=lambda classroom, pupil_id: PupilScreen(ClassLessons(classroom), pupil_id),
    for_projector=lambda classroom: ProjectorScreen(ClassLessons(classroom)),
    downloads=downloads,
    fills_page=True,
)
