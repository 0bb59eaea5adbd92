"""The first step: names from a list, or from the pupils' own phones."""

from collections.abc import Set

from tablegames.classroom.roster import RosterPreview

from ..imports import ImportingScreen
from ..pages import invitation
from ..web import Upload, render
from .step import SeatingStep


class PupilsStep(SeatingStep, ImportingScreen):
    _notice = ""

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, *invitation.TOPICS}

    def render(self) -> str:
        return self.render_preview() or render(
            "classroom/pupils.html",
            invite=invitation.Invitation.to(self.classroom.register.code),
            connected=self.classroom.connected(),
            notice=self._notice,
            **self.seating(self.classroom.tables()),
        )

    def do_paste(self, names: str) -> None:
        self.open_preview(RosterPreview(names, into=self.classroom))

    def do_upload(self, file: Upload) -> None:
        self.open_preview(RosterPreview(file.data, file.name, self.classroom))

    def imported(self, news: str) -> None:
        self._notice = news
