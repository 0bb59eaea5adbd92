"""Which pupils a game belongs to, and the names that its seats go by."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tablegames.storage.seats import Players, Seat, Seating
from tablegames.storage.table import Table

from .register import Register, team_name


def players_of(register: Register, first: str, table: Table) -> Players:
    """Those who play or played a game in the run that began at `first`."""
    if table.conditions.players is not None:
        return table.conditions.players
    # Version 1 kept only the seats' names, and kept the latest game's in step with the register.
    latest = not table.conditions.next_table
    players = {}
    for seat in table.seats:
        team = register.team((first, seat.id))
        theirs = team and (latest or team_name([pupil.name for pupil in team]) == seat.name)
        players[seat.id] = tuple(p.id for p in team) if theirs else _called(register, seat.name)
    return players


def reseated(seating: Seating, register: Register, first: str) -> Seating:
    """With the register's pupils in the seats. One who is new to a seat takes over from its bot."""
    before = seating.players or {}
    players = {s.id: tuple(p.id for p in register.team((first, s.id))) for s in seating.seats}
    seats, names = [], register.names()
    for number, seat in enumerate(seating.seats, 1):
        old, new = before.get(seat.id, ()), players[seat.id]
        if new != old:
            name = _label(new, names) or f"Player {number}"
            seat = replace(seat, name=name, bot=seat.bot if set(new) <= set(old) else "")
        seats.append(seat)
    return Seating(tuple(seats), players)


def renamed(seating: Seating, register: Register, pupil_id: str) -> Seating:
    """With this pupil's name as the register now has it."""
    names = register.names()

    def relabelled(seat: Seat) -> Seat:
        team = (seating.players or {}).get(seat.id, ())
        return replace(seat, name=_label(team, names)) if pupil_id in team else seat

    return replace(seating, seats=tuple(map(relabelled, seating.seats)))


def holds_secrets(table: Table) -> bool:
    return table.game.has_secrets and not table.match.over


def has_been_played(table: Table, seat: Seat) -> bool:
    log = table.match.log
    return bool(seat.bot or table.draft(seat.id) or any(entry.seat == seat.id for entry in log))


def _label(team: tuple[str, ...], names: Mapping[str, str]) -> str:
    known = [names[pupil_id] for pupil_id in team if pupil_id in names]
    return team_name(known) if known else ""


def _called(register: Register, label: str) -> tuple[str, ...]:
    """The pupils whom a seat's name lists, unless there is any doubt of who they are."""
    everybody = register.names().items()
    for names in ([label], re.split(", | & ", label)):
        found = [[pupil_id for pupil_id, own in everybody if own == name] for name in names]
        if all(len(ids) == 1 for ids in found):
            return tuple(ids[0] for ids in found)
    return ()
