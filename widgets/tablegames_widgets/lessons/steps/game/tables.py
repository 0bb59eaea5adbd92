"""The tables of one game step. In a class they are the class's own, so its results have them."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablegames.classroom import Classroom, Pupil, splitting
from tablegames.classroom.register import NOWHERE
from tablegames.engine import AUDIENCE, SeatId, Value, require, seat_ids
from tablegames.engine.cards import Card
from tablegames.storage.seats import Seat
from tablegames.storage.table import Table

from .... import site
from ....boards import Outcome, Scene
from ....cards.workshop import Workshop
from ....house import House
from ....pages.options import deal_table, one_tables
from ....registry import BOARDS
from ..card import MakeCard
from ..verdicts import NOTED

if TYPE_CHECKING:
    from ...taught import Taught
    from .game import Game

LAID_MEANWHILE = "The tables have just been laid."


class Laid(Value, omit_defaults=True):
    tables: tuple[str, ...] = ()
    paused: tuple[str, ...] = ()
    """By the lesson's pause. A table with a pause of its own keeps that."""
    seat: SeatId = ""
    """The student's, when there is no class."""


@dataclass(frozen=True)
class Place:
    table: Table
    seat: SeatId
    number: int
    """The table's, from 1."""

    @property
    def result(self) -> str:
        """Of a game that is over, in words that give no rule away."""
        for outcome in outcomes_of(self.table):
            for part in outcome.parts:
                if part.seat == self.seat:
                    own = ", ".join(filter(None, (part.result, part.detail)))
                    return f"{outcome.headline}. {part.role.capitalize() or 'You'}: {own}."
        return "The game is over."


def outcomes_of(table: Table) -> tuple[Outcome, ...]:
    board = BOARDS[table.game.name]
    return board.outcomes(Scene.at(table, AUDIENCE)) if table.match.over else ()


class Tables:
    def __init__(self, step: "Game", taught: "Taught") -> None:
        self.step = step
        self.taught = taught
        self._name = f"games/{step.id}/{step.game}"
        self.topic = taught.keeping.topic(self._name)
        self._held: dict[str, Table] = {}
        """A table that nobody holds is replayed each time that it is opened."""

    @property
    def laid(self) -> Laid:
        return self.taught.keeping.get(self._name, Laid) or Laid()

    @property
    def topics(self) -> Set[str]:
        """For whoever watches them all."""
        classroom = self.taught.classroom
        of_class = (classroom.topic, f"presence/{classroom.id}") if classroom else ()
        return {self.topic, *of_class, *(f"table/{each}" for each in self.laid.tables)}

    @property
    def in_use(self) -> bool:
        """Whether the class still sits at them, and has not been split for another game."""
        return not set(self.laid.tables).isdisjoint(self._class.register.tables)

    @property
    def house(self) -> House:
        """Tables that are laid keep their rules, whatever has become of the step's."""
        table = next(filter(None, map(self._find, self.laid.tables)), None)
        return House.at(table.game, table.match.setup) if table else self.step.house

    def all(self) -> dict[int, Table]:
        """By number. One that has been deleted leaves a gap."""
        numbered = enumerate(map(self._find, self.laid.tables), start=1)
        return {number: table for number, table in numbered if table}

    def place_of(self, pupils: Sequence[str]) -> Place | None:
        laid = self.laid
        if self.taught.classroom is None:
            table = self._find(laid.tables[0]) if laid.tables else None
            return Place(table, laid.seat, 1) if table else None
        for pupil in self._class.register.pupils:
            if pupil.id == pupils[0] and pupil.table in laid.tables:
                table = self._find(pupil.table)
                if table and pupil.id in (table.conditions.players or {}).get(pupil.seat, ()):
                    return Place(table, pupil.seat, laid.tables.index(pupil.table) + 1)
        for number, table in self.all().items():
            for seat, players in (table.conditions.players or {}).items():
                if pupils[0] in players:
                    return Place(table, seat, number)
        return None

    def here(self) -> list[Pupil]:
        return self._class.here()

    def waiting(self) -> list[Pupil]:
        seated = self._players()
        return [pupil for pupil in self.here() if pupil.id not in seated]

    def plan_for(self, pupils: Sequence[Pupil]) -> splitting.Plan:
        require(pupils, "Nobody is here to seat.")
        return splitting.plan_tables(self.step.board.game.seats, len(pupils), self.step.size)

    def lay(self, instead_of: str) -> None:
        """`instead_of` is the first table that the page showed, so two presses lay them once."""
        with self.taught.keeping.transaction():
            require(instead_of == "".join(self.laid.tables[:1]), LAID_MEANWHILE)
            self._lay_for(self.here(), beside=False)

    def seat_late(self, pupils: Sequence[Pupil]) -> None:
        """In a bot's seat if that has no secrets, or else at new tables."""
        classroom = self._class
        with self.taught.keeping.transaction():
            require(self.in_use, "The class has left these tables.")
            seated, left = self._players(), []
            for pupil in (each for each in pupils if each.id not in seated):
                place = classroom.place_for_latecomer(share_secrets=False)
                table = self._find(place[0]) if place != NOWHERE else None
                if table and not table.match.over and not classroom.register.team(place):
                    classroom.seat({pupil.id: place})
                else:
                    left.append(pupil)
            if left:
                self._lay_for(left, beside=True)

    def lay_alone(self, student: Sequence[str], index: int) -> None:
        """The student has the seat at this index, and bots the others."""
        board, ids = self.step.board, seat_ids(self.step.size)
        require(0 <= index < len(ids), "There is no such seat.")
        seats = tuple(
            Seat(each, "Player") if n == index else Seat(each, f"Bot {n + 1}", board.game.best_bot)
            for n, each in enumerate(ids)
        )
        options = board.with_own_cards(self.step.options, {ids[index]: self._made_by(student)})
        with self.taught.keeping.transaction():
            table = site.tables().resume(deal_table(board, seats, options, False))
            self._keep(Laid((table.id,), seat=ids[index]))

    def pause(self, paused: bool) -> None:
        with self.taught.keeping.transaction():
            laid, tables = self.laid, self.all().values()
            if paused:
                going = [t for t in tables if not (t.conditions.paused or t.match.over)]
                theirs = (*laid.paused, *(table.id for table in going))
            else:
                going, theirs = [table for table in tables if table.id in laid.paused], ()
            for table in going:
                table.pause(paused)
            if theirs != laid.paused:
                self._keep(replace(laid, paused=theirs))

    def use_bots(self, table: Table, seats: Sequence[SeatId], playing: bool = True) -> None:
        """They play for those who sit there, whose game it still is."""
        with self.taught.keeping.transaction():
            for seat in seats:
                if not table.match.over:
                    splitting.use_bot(table, seat, playing)
            self.record(table)

    def finish(self) -> None:
        """So that everybody has a finished game to talk about, or to rerun."""
        require(not self.taught.pace.paused, "Bots cannot play while the lesson is paused.")
        for table in self.all().values():
            if not table.conditions.paused:
                self.use_bots(table, [seat.id for seat in table.seats])

    def record(self, table: Table) -> None:
        """Once it is over, as the answer of everybody who played there."""
        if not table.match.over:
            return
        for seat, pupils in (table.conditions.players or {}).items():
            if pupils:
                self.record_for(pupils, Place(table, seat, 0))

    def record_for(self, pupils: Sequence[str], place: Place) -> None:
        self.taught.slot(pupils, self.step.id).record(place.result, NOTED)

    @property
    def _class(self) -> Classroom:
        classroom = self.taught.classroom
        assert classroom
        classroom.refresh()
        return classroom

    def _find(self, table_id: str) -> Table | None:
        if table := site.tables().find(table_id):
            self._held[table_id] = table
        return table

    def _players(self) -> set[str]:
        teams = (
            t for table in self.all().values() for t in (table.conditions.players or {}).values()
        )
        return {pupil for team in teams for pupil in team}

    def _made_by(self, pupils: Sequence[str]) -> list[Card]:
        """In this lesson or, if it has no step for that, in their class."""
        taught = self.taught
        steps = [step for step in reversed(taught.steps) if isinstance(step, MakeCard)]
        if taught.classroom and not steps:
            return Workshop(taught.classroom).playable(pupils)
        made = (step.card_of(taught.slot([pupil], step.id)) for step in steps for pupil in pupils)
        return list(dict.fromkeys(filter(None, made)))

    def _keep(self, laid: Laid) -> None:
        self.taught.keeping.put(self._name, laid)

    def _lay_for(self, pupils: Sequence[Pupil], beside: bool) -> None:
        classroom, board, plan = self._class, self.step.board, self.plan_for(pupils)
        chosen = (
            one_tables(board, classroom, teams, self.step.options, self._made_by)
            for teams in splitting.teams_in_seats(plan, pupils)
        )
        tables = [
            site.tables().resume(deal_table(board, seats, options, False))
            for seats, options in zip(splitting.seats_for(board.game, plan), chosen, strict=True)
        ]
        splitting.split(classroom, plan, pupils, tables, beside=beside)
        before = self.laid if beside else Laid()
        self._keep(replace(before, tables=(*before.tables, *(table.id for table in tables))))
        self.pause(self.taught.pace.paused)
