"""A class's cases, and all that has been written about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.classroom.played import Played, games_played
from tablegames.classroom.players import players_of
from tablegames.engine import AUDIENCE, Refusal, SeatId, require
from tablegames.storage.seats import Players
from tablegames.storage.table import Table
from tablegames.ward import GAME

from ...web.late_words import merged
from ...web.pulses import UNHURRIED
from ..story import Telling
from .records import LONGEST, NO_CASE, VERSION, CaseId, Choices, Folder, Piece

NAME = "anthology"


@dataclass(frozen=True)
class Case:
    id: CaseId
    label: str
    table: Table
    players: Players

    def seat_of(self, pupils: Sequence[str]) -> SeatId:
        """Nothing, for one who was not there."""
        seats = (seat for pupil in pupils for seat, team in self.players.items() if pupil in team)
        return next(seats, "")


def telling_of(table: Table, *, named: bool = True) -> Telling:
    names = {seat.id: seat.name for seat in table.seats} if named else {}
    return Telling(table.match.view(AUDIENCE), names)


class Anthology:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom, self.store = classroom, classroom.store
        self._root = f"{classroom.id}/{NAME}"
        self.topic = f"{UNHURRIED}work/{self._root}"
        """Of any change to it."""
        self._games: list[Played] = []
        self._found_at = -1

    def cases(self) -> list[Case]:
        """Those that have begun, the earliest tables first."""
        if self.store.has_changed({self.classroom.topic, *self.table_topics}, self._found_at):
            self.classroom.refresh()
            self._found_at = self.store.revision
            self._games = [g for g in games_played(self.classroom) if g.table.game is GAME]
        return [self._case(each) for each in self._games if each.table.match.position]

    @property
    def table_topics(self) -> set[str]:
        return {each.table.topic for each in self._games}

    def case_at(self, table: Table) -> Case | None:
        return next((case for case in self.cases() if case.table.id == table.id), None)

    def pieces(self) -> list[Piece]:
        """Those of pupils who have been removed, too."""
        self.classroom.refresh()
        return [piece for pupil in self.classroom.register.names() for piece in self._of(pupil)]

    def pieces_by(self, pupils: Sequence[str], case: CaseId) -> list[Piece]:
        """More than one, if two who had each begun have since paired up."""
        return [p for p in self.pieces() if p.case == case and set(pupils) & set(p.authors)]

    def topic_of(self, pupil: str) -> str:
        return f"work/{self._root}/by/{pupil}"

    def write(
        self, pupils: Sequence[str], case: CaseId, begun_by: str, typed: str, over: Sequence[str]
    ) -> None:
        """`over` is what their device knew the piece to say. Anything else in it is kept."""
        require(len(typed) <= LONGEST, f"A write-up can be at most {LONGEST:,} characters long.")
        with self.store.transaction():
            piece = self._find(case, begun_by) or Piece(case, (begun_by,))
            require(set(pupils) & set(piece.authors), "That write-up is somebody else's.")
            authors = tuple(dict.fromkeys((*piece.authors, *pupils)))
            words = merged(piece.words, typed, over, LONGEST)
            self._keep(replace(piece, authors=authors, words=words))

    def follow(self, pupils: Sequence[str], case: Case | None, now: str, before: str) -> None:
        """Keep up with words that are being typed somewhere else, such as in a lesson."""
        case_id = case.id if case else NO_CASE
        theirs = sorted(self.pieces_by(pupils, case_id), key=lambda piece: piece.words != before)
        self.write(pupils, case_id, theirs[0].authors[0] if theirs else pupils[0], now, [before])

    def change(self, case: CaseId, begun_by: str, change: Callable[[Piece], Piece]) -> None:
        with self.store.transaction():
            if (piece := self._find(case, begun_by)) is None:
                raise Refusal("That write-up is no longer here.")
            self._keep(change(piece))

    @property
    def choices(self) -> Choices:
        return self.store.get("work", f"{self._root}/choices", Choices) or Choices(VERSION)

    def choose(self, **choices: object) -> None:
        with self.store.transaction():
            self._put("choices", replace(self.choices, **choices))

    def _case(self, played: Played) -> Case:
        label = f"{'Earlier table' if played.earlier else 'Table'} {played.table_number}"
        label += f", case {played.game_number}" if played.game_number > 1 else ""
        players = players_of(self.classroom.register, played.first_id, played.table)
        return Case((played.first_id, played.game_number), label, played.table, players)

    def _of(self, pupil: str) -> tuple[Piece, ...]:
        folder = self.store.get("work", f"{self._root}/by/{pupil}", Folder)
        return folder.pieces if folder else ()

    def _find(self, case: CaseId, begun_by: str) -> Piece | None:
        return next((piece for piece in self._of(begun_by) if piece.case == case), None)

    def _keep(self, piece: Piece) -> None:
        by_case = {each.case: each for each in (*self._of(piece.authors[0]), piece)}
        self._put(f"by/{piece.authors[0]}", Folder(VERSION, tuple(by_case.values())))

    def _put(self, name: str, document: object) -> None:
        self.store.put("work", f"{self._root}/{name}", document)
        self.store.touch(self.topic)
