"""A pupil's or a pair's write-up, with their part of the story in front of them."""

import hashlib
from collections.abc import Set
from functools import lru_cache

from markupsafe import Markup

from tablegames.classroom import Classroom
from tablegames.engine import AUDIENCE, SeatId, require
from tablegames.storage.table import Table
from tablegames.ward.view import WardView

from ...web import Screen, render
from ..faces import portrait
from ..story import Telling
from .anthology import Anthology, Case
from .records import LONGEST, Piece


def your_part(table: Table, seat: SeatId) -> Markup:
    """With no seat, the whole story alone."""
    names = tuple((each.id, each.name) for each in table.seats)
    return _part(table.match.view(AUDIENCE), names, seat)


@lru_cache(maxsize=128)  # It is drawn again with every few letters that are typed.
def _part(view: WardView, names: tuple[tuple[SeatId, str], ...], seat: SeatId) -> Markup:
    telling = Telling(view, dict(names))
    return render("ward/anthology/part.html", telling=telling, seat=seat, portrait=portrait(view))


class PupilScreen(Screen):
    def __init__(self, classroom: Classroom, pupil_id: str) -> None:
        self.anthology = Anthology(classroom)
        self.pupil_id = pupil_id
        self.pupils = tuple(dict.fromkeys((pupil_id, *classroom.party_of(pupil_id).ids)))
        self._chosen = ""
        self._following: set[str] = set()

    @property
    def topics(self) -> Set[str]:
        return self._following

    def render(self) -> str:
        anthology, cases = self.anthology, self._on_offer()
        case = self._case_among(cases)
        pieces = self._pieces(case) if case else []
        authors = {*self.pupils, *(piece.authors[0] for piece in pieces)}
        self._following = {*anthology.table_topics, *map(anthology.topic_of, authors)}
        seat = case.seat_of(self.pupils) if case else ""
        return render(
            "ward/anthology/pupil.html",
            name=anthology.classroom.called(self.pupil_id),
            cases={_name(each): each for each in cases},
            case=case,
            seat=seat,
            language=case.table.match.view(AUDIENCE).setting.language if case else "",
            part=your_part(case.table, seat) if case else "",
            boxes={f"{_name(case)}-{piece.authors[0]}": piece for piece in pieces if case},
            outbox=self._outbox,
            longest=LONGEST,
        )

    def do_choose_case(self, case: str) -> None:
        require(case in map(_name, self._on_offer()), "That case is no longer here.")
        self._chosen = case

    def do_keep(self, outbox: str, step: str, value: str, over: list[str]) -> None:
        """From `saved.js`, which sends it again until it is not refused. `step` names the box."""
        name, _, begun_by = step.rpartition("-")
        case = next((each for each in self.anthology.cases() if _name(each) == name), None)
        if outbox == self._outbox and case:
            self.anthology.write(self.pupils, case.id, begun_by, value, over)

    @property
    def _outbox(self) -> str:
        return f"write-up.{self.anthology.classroom.id}.{self.pupil_id}"

    def _on_offer(self) -> list[Case]:
        """One who played in none can write about any, as a visitor."""
        cases = self.anthology.cases()
        return [case for case in cases if case.seat_of(self.pupils)] or cases

    def _case_among(self, cases: list[Case]) -> Case | None:
        """Unless they choose, today's: one that they have begun, or else one that was finished."""
        classroom = self.anthology.classroom
        begun = {p.case for p in self.anthology.pieces() if p.words and self.pupil_id in p.authors}

        def likelihood(case: Case) -> tuple[bool, ...]:
            today = case.id[0] in classroom.register.tables
            return _name(case) == self._chosen, today, case.id in begun, case.table.match.over

        case = max(reversed(cases), key=likelihood, default=None)
        self._chosen = _name(case) if case else ""
        return case

    def _pieces(self, case: Case) -> list[Piece]:
        return self.anthology.pieces_by(self.pupils, case.id) or [Piece(case.id, self.pupils)]


def _name(case: Case) -> str:
    """For a page. A table's own id is its watch link."""
    return hashlib.sha256(case.table.id.encode()).hexdigest()[:12]
