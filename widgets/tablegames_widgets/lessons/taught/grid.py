"""Pupils by steps, for the teacher. An answer costs it one pupil's row, however large the class."""

import time
from collections.abc import Iterable, Set
from typing import Literal

from tablegames.classroom import Pupil
from tablegames.engine import Value

from . import marking
from .records import Pace, State
from .taught import Taught

IDLE_SECONDS = 120
UNCLAIMED_SECONDS = 10
"""After this long, a check that a pupil's page asked for is taken to have gone with the page."""
MOST_WORDS = 60

Status = Literal[State, "idle", "away"]


class Cell(Value):
    step: str
    state: State
    count: int
    words: str


class Row(Value):
    pupil: str
    name: str
    partner: str
    """Their id."""
    step: str
    """Where they are, unless they have not begun."""
    status: Status
    unread: int
    """Comments."""
    cells: tuple[Cell, ...]


class _Read(Value):
    """What one pupil's documents held."""

    edition: str
    revision: int
    step: str
    active: float
    unread: int
    cells: tuple[Cell, ...]
    states: dict[str, State]
    checking: tuple[str, ...]


class Grid:
    def __init__(self, taught: Taught) -> None:
        assert taught.classroom is not None
        self.taught = taught
        self._classroom = taught.classroom
        self._read: dict[str, _Read] = {}
        self._checks: Set[str] = frozenset()

    @property
    def topics(self) -> Set[str]:
        classroom, papers = self._classroom, self.taught.papers
        return {
            *self.taught.topics,
            classroom.topic,
            f"presence/{classroom.id}",
            *(papers.topic(pupil.id) for pupil in classroom.register.pupils),
            *self._checks,
        }

    def rows(self) -> list[Row]:
        """In the register's order."""
        with self._classroom.store.glance():
            self._classroom.refresh()
            self._finish_checks()
            edition, pace = self.taught.head.edition, self.taught.pace
            here, pupils = self._classroom.connected(), self._classroom.register.pupils
            end = self.taught.open_steps[-1].id
            return [self._row(p, self._of(p.id, edition), pace, end, p.id in here) for p in pupils]

    def _row(self, pupil: Pupil, read: _Read, pace: Pace, end: str, connected: bool) -> Row:
        step = pace.aside or read.step
        status: Status = read.states.get(step, "new")
        paused = pace.paused or self._classroom.register.paused_at is not None
        quiet = time.time() - max(read.active, pace.since) > IDLE_SECONDS
        could_go_on = status in ("done", "right") and step != end
        if not connected:
            status = "away"
        elif quiet and not paused and (status in ("working", "wrong") or could_go_on):
            at_table = any(each.takes_turns for each in self.taught.steps if each.id == step)
            status = status if at_table and not could_go_on else "idle"
        partner = self._classroom.partner_of(pupil.id)
        partner_id = partner.id if partner else ""
        return Row(pupil.id, pupil.name, partner_id, step, status, read.unread, read.cells)

    def _of(self, pupil_id: str, edition: str) -> _Read:
        revision = self._classroom.store.revision_of(self.taught.papers.topic(pupil_id))
        read = self._read.get(pupil_id)
        if read is None or read.revision != revision or read.edition != edition:
            read = self._read[pupil_id] = self._afresh(pupil_id, edition, revision)
        return read

    def _afresh(self, pupil_id: str, edition: str, revision: int) -> _Read:
        progress, cells, checking = self.taught.progress(pupil_id), [], []
        for step in self.taught.steps:
            answer = self.taught.papers.answer(pupil_id, step.id)
            state = answer.state(step.asks, step.id in progress.seen)
            words = answer.last.words[:MOST_WORDS] if answer.last else ""
            cells.append(Cell(step.id, state, answer.count, words))
            checking += [step.id] if answer.is_being_checked else []
        return _Read(
            edition,
            revision,
            progress.step,
            progress.active,
            sum(not comment.read for comment in progress.comments),
            tuple(cells),
            {cell.step: cell.state for cell in cells},
            tuple(checking),
        )

    def _finish_checks(self) -> None:
        edition, long_ago = self.taught.head.edition, time.time() - UNCLAIMED_SECONDS
        slots = [
            self.taught.slot((pupil_id,), step_id)
            for pupil_id, read in self._read.items()
            if read.checking and read.active < long_ago and read.edition == edition
            for step_id in read.checking
        ]
        self._checks = marking.check(slots, self.taught.keeping.topic("grid"))


def needing_help(rows: Iterable[Row]) -> list[Row]:
    """Those who are stuck, by how often they have tried, and then those who are idle."""

    def tries(row: Row) -> int:
        return sum(cell.count for cell in row.cells if cell.step == row.step)

    needy = (row for row in rows if row.status in ("stuck", "idle"))
    return sorted(needy, key=lambda row: (row.status == "idle", -tries(row)))
