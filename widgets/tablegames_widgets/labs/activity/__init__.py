"""Any lab, handed out to a whole class: the pupils' devices, the teacher's page, the projector."""

from collections.abc import Callable, Mapping

from tablegames.classroom import Classroom
from tablegames.engine import Refusal

from ...boards import Activity
from ..kind import AnyLab
from .handouts import NAME, Handouts
from .projector_screen import ProjectorScreen
from .pupil_screen import PupilScreen
from .results import downloads
from .teacher_screen import TeacherScreen


def lab_activity(labs: Mapping[str, AnyLab], upgrade: Callable[[Handouts], None]) -> Activity:
    """`upgrade` brings in any handouts that an earlier version stored."""

    def handouts(classroom: Classroom) -> Handouts:
        found = Handouts(classroom, labs)
        upgrade(found)
        return found

    def has_begun(classroom: Classroom) -> bool:
        try:
            return bool(handouts(classroom).index.on_devices)
        except Refusal:  # The teacher's screen says why, and the rest of her page must still open.
            return True

    return Activity(
        name=NAME,
        title="A lab",
        blurb="Each pupil or pair gets the whole lab, and you see every try.",
        for_teacher=lambda classroom: TeacherScreen(handouts(classroom)),
        for_pupil=lambda classroom, pupil_id: PupilScreen(handouts(classroom), pupil_id),
        for_projector=lambda classroom: ProjectorScreen(handouts(classroom)),
        downloads=lambda classroom: downloads(handouts(classroom)),
        has_begun=has_begun,
    )
