"""Sharing a class among tables, and keeping every seat filled as pupils come and go."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil

from msgspec.structs import replace

from tablegames.engine import AnyGame, SeatId, require, seat_ids
from tablegames.storage.seats import Seat
from tablegames.storage.table import Table

from .classroom import Classroom
from .register import MAX_TABLES, Place, Pupil

TEAM_SIZES = range(2, 5)
CROWD = 16
"""A game that seats this many is meant to have the whole class at one table."""


@dataclass(frozen=True)
class Plan:
    tables: tuple[tuple[int, ...], ...]
    """How many pupils sit in each seat of each table. A bot takes a seat that has none."""

    @property
    def words(self) -> str:
        sizes = Counter(map(len, self.tables)).items()
        return " and ".join(f"{_several(count, 'table')} of {size}" for size, count in sizes)

    @property
    def seating(self) -> str:
        teams = [team for table in self.tables for team in table]
        sizes, bots = sorted(set(teams) - {0}), teams.count(0)
        if not sizes:
            return "Each seat is a team: share the room out among them."
        shared = f"Each seat is a team of {' or '.join(map(str, sizes))}."
        words = "Each pupil has a seat." if sizes == [1] else shared
        return f"{words} Bots take {_several(bots, 'spare seat')}." if bots else words


def usual_size(game: AnyGame) -> int:
    return game.seats[-1] if game.seats[-1] >= CROWD else game.usual_seats


def plan_tables(legal: range, pupils: int, size: int, team: int = 1) -> Plan:
    """Even tables of up to `size` seats, though a larger table is preferred to a bot."""
    _check_size(legal, size)
    require(team == 1 or team in TEAM_SIZES, "A team that shares a seat has 2 to 4 pupils.")
    require(pupils, "Add some pupils first, or choose one table for the whole class.")
    wanted = legal.step * ceil(pupils / team / legal.step)
    most_without_bots = max(wanted // legal[0], ceil(wanted / legal[-1]))
    count = min(ceil(wanted / size), most_without_bots, MAX_TABLES)
    steps = max(0, ceil((wanted - count * legal[0]) / legal.step))
    return _filled([legal[min(step, len(legal) - 1)] for step in _evenly(steps, count)], pupils)


def plan_one_table(legal: range, pupils: int, size: int) -> Plan:
    """The whole class in `size` teams. With no phones, it needs no list of names."""
    _check_size(legal, size)
    return _filled([next(seats for seats in legal if seats >= min(pupils or size, size))], pupils)


def seats_for(game: AnyGame, plan: Plan) -> list[tuple[Seat, ...]]:
    """Each table's. In a class with no names, every seat is a team's."""
    bot = game.best_bot if any(map(any, plan.tables)) else ""
    return [
        tuple(
            Seat(seat, f"Bot {n}", bot) if bot and not team else Seat(seat, f"Team {n}")
            for n, (seat, team) in enumerate(zip(seat_ids(len(teams)), teams, strict=True), 1)
        )
        for teams in plan.tables
    ]


def teams_in_seats(plan: Plan, pupils: Sequence[Pupil]) -> Iterator[dict[SeatId, list[Pupil]]]:
    """For each table, the pupils whom `split` would put in each seat."""
    queue = iter(pupils)
    for sizes in plan.tables:
        seats = zip(seat_ids(len(sizes)), sizes, strict=True)
        yield {seat: list(islice(queue, size)) for seat, size in seats}


def split(
    classroom: Classroom,
    plan: Plan,
    pupils: Sequence[Pupil],
    tables: Sequence[Table],
    *,
    beside: bool = False,
) -> None:
    """Lay the plan's tables and seat the pupils in order, all or nothing.

    They replace the class's tables, unless they are to go `beside` them.
    """
    queue = iter(pupils)
    places: dict[str, Place] = {
        next(queue).id: (table.id, seat.id)
        for table, teams in zip(tables, plan.tables, strict=True)
        for seat, team in zip(table.seats, teams, strict=True)
        for _ in range(team)
    }
    with classroom.store.transaction():
        (classroom.add_tables if beside else classroom.lay)(tables)
        classroom.seat(places)


def empty_seats(pupils: Sequence[Pupil], tables: dict[str, Table]) -> list[Place]:
    """Seats that hold a game up. With no names in the class, nobody can tell which those are."""
    taken = {(pupil.table, pupil.seat) for pupil in pupils}
    return [
        (first, seat.id)
        for first, table in tables.items()
        if taken and not table.match.over
        for seat in table.seating.seats
        if not seat.bot and (first, seat.id) not in taken
    ]


def absorb(classroom: Classroom) -> None:
    """Latecomers get a seat or a team, and bots get the seats that are still empty."""
    with classroom.store.transaction():
        classroom.seat_latecomers()
        tables = classroom.tables()
        for first, seat in empty_seats(classroom.register.pupils, tables):
            use_bot(tables[first], seat, True, rename=True)


def drop_out(classroom: Classroom, *pupil_ids: str) -> None:
    """Remove pupils. Unless a team-mate is left in their seat, a bot plays on for them."""
    with classroom.store.transaction():
        classroom.refresh()
        places = {classroom.pupil(pupil_id).place for pupil_id in pupil_ids}
        classroom.remove(*pupil_ids)
        tables, taken = classroom.tables(), {pupil.place for pupil in classroom.register.pupils}
        for first, seat in sorted(places - taken):
            if taken and first in tables:
                use_bot(tables[first], seat, True, rename=True)


def use_bot(table: Table, seat_id: SeatId, playing: bool, *, rename: bool = False) -> None:
    """From the table's next game, if this one is over."""
    bot = table.game.best_bot if playing else ""
    seats = tuple(
        replace(seat, bot=bot, name=f"Bot {number}" if rename else seat.name)
        if seat.id == seat_id
        else seat
        for number, seat in enumerate(table.seating.seats, 1)
    )
    table.seat(replace(table.seating, seats=seats))


def _check_size(legal: range, size: int) -> None:
    require(size in legal, f"This game is not for tables of {size}.")


def _filled(sizes: list[int], pupils: int) -> Plan:
    """Pupils are dealt round the tables, so that bots and larger teams are spread out."""
    order = [(table, seat) for seat in range(max(sizes)) for table in range(len(sizes))]
    order = [(table, seat) for table, seat in order if seat < sizes[table]]
    teams = dict(zip(order, _evenly(pupils, len(order)), strict=True))
    return Plan(
        tuple(tuple(teams[table, seat] for seat in range(size)) for table, size in enumerate(sizes))
    )


def _evenly(total: int, shares: int) -> list[int]:
    each, spare = divmod(total, shares)
    return [each + (share < spare) for share in range(shares)]


def _several(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
