"""Where pupils go who have no seat."""

from collections import Counter
from collections.abc import Mapping

from tablegames.storage.seats import Seat
from tablegames.storage.table import Table

from .players import has_been_played, holds_secrets
from .register import NOWHERE, Place, Register


def best_place(register: Register, tables: Mapping[str, Table], *, share_secrets: bool) -> Place:
    return _best(Counter(pupil.place for pupil in register.pupils), tables, share_secrets)


def places_for_all(register: Register, tables: Mapping[str, Table]) -> dict[str, Place]:
    """For each pupil who is waiting, by id."""
    sitting = Counter(pupil.place for pupil in register.pupils)
    places: dict[str, Place] = {}
    by_device = {p.device: p.place for p in register.pupils if p.device and p.table in tables}
    for pupil in register.pupils:
        if tables and pupil.table not in tables:
            place = by_device.get(pupil.device) or _best(sitting, tables, share_secrets=True)
            places[pupil.id] = by_device[pupil.device or pupil.id] = place
            sitting[places[pupil.id]] += 1
    return places


def seat_at(tables: Mapping[str, Table], place: Place) -> Seat:
    return next(seat for seat in tables[place[0]].seating.seats if seat.id == place[1])


def _best(sitting: Counter[Place], tables: Mapping[str, Table], share_secrets: bool) -> Place:
    def is_private(first: str, table: Table, seat: Seat) -> bool:
        taken = table.game.has_secrets and (sitting[first, seat.id] > 0 or seat.bot != "")
        return taken or (holds_secrets(table) and has_been_played(table, seat))

    choices = [
        ((sitting[first, seat.id], table.match.over, bool(seat.bot)), (first, seat.id))
        for first, table in tables.items()
        for seat in table.seating.seats
        if share_secrets or not is_private(first, table, seat)
    ]
    return min(choices, key=lambda choice: choice[0])[1] if choices else NOWHERE
