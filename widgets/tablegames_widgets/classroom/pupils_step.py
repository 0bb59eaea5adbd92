"""The first step: names from a list, or from the pupils' own phones."""

from collections.abc import Set

from tablegames.classroom.roster import enrol_missing, read_roster

from ..pages import invitation
from ..web import Upload, render
from ..web.templates import plural
from .step import SeatingStep


class PupilsStep(SeatingStep):
    _notice = ""

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, *invitation.TOPICS}

    def render(self) -> str:
        return render(
            "classroom/pupils.html",
            invite=invitation.Invitation.to(self.classroom.register.code),
            connected=self.classroom.connected(),
            notice=self._notice,
            **self.seating(self.classroom.tables()),
        )

    def do_paste(self, names: str) -> None:
        self._add(read_roster(names))

    def do_upload(self, file: Upload) -> None:
        self._add(read_roster(file.data, file.name))

    def _add(self, names: list[str]) -> None:
        added = enrol_missing(self.classroom, names)
        self._notice = f"Added {plural(added, 'pupil')}."
        if added < len(names):
            self._notice += f" {plural(len(names) - added, 'was', 'were')} in the class already."
