"""The projector's controls, on the teacher's page."""

from collections.abc import Set

from ...web import Screen, render
from ..taught import Taught
from .projection import Projection


class ProjectorControls(Screen):
    """Each action names its step, since the class may have led the projector on meanwhile."""

    def __init__(self, taught: Taught) -> None:
        self.taught = taught
        self.projection = Projection(taught)

    @property
    def topics(self) -> Set[str]:
        return self.projection.topics

    def render(self) -> str:
        return render(
            "lessons/projector/controls.html", taught=self.taught, projection=self.projection
        )

    def do_projector_step(self, projected: str) -> None:
        self.projection.show(projected)

    def do_projector_picture(self, step: str, on: bool) -> None:
        with self.taught.keeping.transaction():
            self.projection.show_picture(step, on)
            self._stay_at(step, on)

    def do_projector_answer(self, step: str, on: bool) -> None:
        with self.taught.keeping.transaction():
            self.taught.reveal(step, on)
            self._stay_at(step, on)

    def do_projector_names(self, on: bool) -> None:
        self.projection.show_names(on)

    def do_projector_code(self, on: bool) -> None:
        self.projection.show_large_code(on)

    def _stay_at(self, step: str, on: bool) -> None:
        """What she has put up must not slide away while she talks about it."""
        if on:
            self.projection.show(step)
