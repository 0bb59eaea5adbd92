"""The teacher sees who has written, edits or leaves out a piece, and prints the book."""

from collections.abc import Set
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import require

from ...web import Download, Screen, render
from ..faces import portrait
from .anthology import NAME, Anthology
from .book import Chapter, book, chapters_of, usual_title
from .records import LONGEST, CaseId, Forms, Piece, Title


class ProjectorScreen(Screen):
    """The task, and how many have begun. No pupil's words or drawing go on the wall unseen."""

    def __init__(self, classroom: Classroom) -> None:
        self.anthology = Anthology(classroom)

    @property
    def topics(self) -> Set[str]:
        return {self.anthology.topic, self.anthology.classroom.topic, *self.anthology.table_topics}

    def render(self) -> str:
        chapters = chapters_of(self.anthology)
        views = [each.telling.view for each in chapters if each.telling]
        return render(
            "ward/anthology/projector.html",
            portraits=[portrait(view) for view in views if not view.drawing][-4:],
            **self._progress(chapters),
        )

    def _progress(self, chapters: list[Chapter]) -> dict[str, object]:
        """A write-up of an earlier table's case does not count for one who has played since."""
        register = self.anthology.classroom.register
        today = [c for c in chapters if c.case and c.case.id[0] in register.tables]
        playing = {
            p.id for p in register.pupils for c in today if c.case and c.case.seat_of([p.id])
        }
        done = _authors(today) | (_authors(chapters) - playing)
        return {
            "pupils": register.pupils,
            "behind": [p for p in register.pupils if p.id not in done],
        }


class TeacherScreen(ProjectorScreen):
    editing: Piece | None = None
    """As it was when she began."""

    def render(self) -> str:
        anthology, chapters = self.anthology, chapters_of(self.anthology)
        return render(
            "ward/anthology/teacher.html",
            name=NAME,
            register=anthology.classroom.register,
            chapters=chapters,
            choices=anthology.choices,
            usual_title=usual_title(anthology),
            editing=self.editing,
            portrait=portrait,
            longest=LONGEST,
            **self._progress(chapters),
        )

    def do_title(self, title: Title = "") -> None:
        self.anthology.choose(title=title)

    def do_forms(self, forms: Forms) -> None:
        self.anthology.choose(forms=forms)

    def do_names(self, names: bool) -> None:
        self.anthology.choose(names=names)

    def do_leave_out_case(self, case: CaseId, out: bool) -> None:
        with self.anthology.store.transaction():
            others = [each for each in self.anthology.choices.left_out if each != case]
            self.anthology.choose(left_out=(*others, *[case] * out))

    def do_leave_out(self, case: CaseId, by: str, out: bool) -> None:
        self.anthology.change(case, by, lambda piece: replace(piece, left_out=out))

    def do_edit(self, case: CaseId, by: str) -> None:
        found = (p for p in self.anthology.pieces() if (p.case, p.authors[0]) == (case, by))
        self.editing = next(found, None)

    def do_stop_editing(self) -> None:
        self.editing = None

    def do_save_edit(
        self, case: CaseId, by: str, words: Annotated[str, Meta(max_length=2 * LONGEST)] = ""
    ) -> None:
        require(words.strip(), "That would print nothing. Press Cancel, and then Leave out.")

        def edited(piece: Piece) -> Piece:
            seen = (self.editing or piece).words
            return replace(piece, edited=None if words == seen else words, edited_from=seen)

        self.anthology.change(case, by, edited)
        self.editing = None

    def do_undo_edit(self, case: CaseId, by: str) -> None:
        self.anthology.change(case, by, lambda piece: replace(piece, edited=None, edited_from=""))

    def do_print_anthology(self) -> Download:
        return book(self.anthology)


def _authors(chapters: list[Chapter]) -> set[str]:
    return {pupil for each in chapters for entry in each.entries for pupil in entry.piece.authors}
