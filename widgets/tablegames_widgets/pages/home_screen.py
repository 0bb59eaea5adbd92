"""The home page."""

from .. import site
from ..labs.activity.handouts import Handouts
from ..registry import BOARDS, FIRST_PLAYTEST, LABS, OWN_LABS
from ..web import Go, Show, render
from .kept import kept
from .resuming import ResumingScreen


class HomeScreen(ResumingScreen):
    def render(self) -> str:
        return render(
            "pages/home.html",
            boards=BOARDS.values(),
            labs=OWN_LABS.values(),
            playtest=FIRST_PLAYTEST,
            kept=kept(self.unfolded),
        )

    def do_start_lab(self, lab: str, class_id: str = "") -> Go | Show:
        classrooms = site.classrooms()
        with classrooms.store.transaction():
            classroom = classrooms.open(class_id) if class_id else classrooms.start("")
            Handouts(classroom, LABS).start(lab)
        return self.enter_class(classroom)
