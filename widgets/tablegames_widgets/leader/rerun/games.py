"""The finished games that can be rerun: a table's, a pupil's own, and examples."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tablegames.classroom import Classroom
from tablegames.classroom.played import games_played
from tablegames.classroom.players import players_of
from tablegames.engine import SeatId
from tablegames.engine.match import AnyMatch
from tablegames.leader import GAME
from tablegames.leader.experiments import example_game, finished_game
from tablegames.leader.state import Crisis
from tablegames.storage.seats import Seat
from tablegames.storage.table import Table

from .tweaks import Played


class Choice(NamedTuple):
    virus: str
    doctor: str
    played: Played


def leaders_of(match: AnyMatch, seats: Sequence[Seat], table: str = "") -> list[Choice]:
    game = finished_game(match)  # It refuses any other game, and one that is not over.
    names = {seat.id: seat.name for seat in seats}
    return [
        Choice(
            names[leader.virus],
            names[leader.doctor],
            Played(game.rules, leader, table, number, game.house),
        )
        for number, leader in enumerate(match.state.leaders)
    ]


@lru_cache(maxsize=8)
def example(seed: int = 1) -> Played:
    game = example_game(seed)
    return Played(game.rules, game.leader)


def played_by(table: Table, seat: SeatId) -> Played:
    crisis: Crisis = table.match.state
    number, _ = crisis.place_of(seat)
    return leaders_of(table.match, table.seats, table.id)[number].played


def last_played(classroom: Classroom, pupil_id: str) -> Played | None:
    """The leader that this pupil, or their partner, last played for in a game that is over."""
    party = set(classroom.party_of(pupil_id).ids)
    for first, table in _latest_first(classroom, pupil_id):
        if table.game is GAME and table.match.over:
            for seat, pupils in players_of(classroom.register, first, table).items():
                if party.intersection(pupils):
                    return played_by(table, seat)
    return None


def _latest_first(classroom: Classroom, pupil_id: str) -> Iterator[tuple[str, Table]]:
    """Their own table leads, which usually saves opening all the others."""
    pupil = classroom.pupil(pupil_id)
    if classroom.table_of(pupil):
        yield from ((pupil.table, table) for table in reversed(classroom.games_at(pupil.table)))
    for each in sorted(games_played(classroom), key=lambda each: -each.table.moved_at):
        yield each.first_id, each.table
